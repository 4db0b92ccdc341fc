/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Finds the indicator of a tab bar: a plain capsule, a little inside the bar. */
#pragma once

#include "fit/luma.h"

/* FALSE if `bar` is not a tab bar, or its indicator does not show. */
gboolean indicator_find (const Luma *luma, Outline bar, Outline *indicator);
