/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The reference renderer: the definition of how a plan is drawn, and the oracle for the others. */
#pragma once

#include "model/plan.h"
#include "picture.h"

void reference_draw (const GlassPlan *plan, Picture *frame);
