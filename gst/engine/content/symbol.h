/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The built-in symbols, which `symbol:NAME` names. They are outlines, so they have no resolution.
 */
#pragma once

#include "model/plan.h"

typedef struct GlassSymbol GlassSymbol;

/* The error for an unknown name lists the names. */
const GlassSymbol *glass_symbol_find (const char *name, GError **error);

/* White on clear, in a square. */
GlassImage *glass_symbol_draw (const GlassSymbol *symbol, int side_px);
