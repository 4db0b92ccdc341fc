/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The lens of each role. */
#pragma once

#include "model/lenslaw.h"

/* The circle law at the size of a glass, with an amount of `side_fraction` of its short side. */
GlassLens glass_lens_for_size (const GlassMaterialParams *params, float side_fraction);
