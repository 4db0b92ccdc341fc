/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Writes what was fitted as the records of a scene file. */
#pragma once

#include "fit/fit.h"

char *scene_of (const Fit *fit);
