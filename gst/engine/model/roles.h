/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Roles as rows of data. Lengths are pt and tones are levels, 0 to 255. */
#pragma once

#include "model/settings.h"

typedef struct GlassControl GlassControl;

typedef enum {
  GLASS_LAYER_BACKDROP,
  GLASS_LAYER_GLASS,
  GLASS_LAYER_LENS,
} GlassLayer;

/* Where the face's numbers come from. */
typedef enum {
  GLASS_FACE_PLAIN,    /* The row's own blur and straight-line tone. */
  GLASS_FACE_CONTROL,  /* The profile's in-app material, */
  GLASS_FACE_BAR,      /* which some profiles have in a second version for bars. */
  GLASS_FACE_CLEAR,    /* The profile's clear glass, if it has one, and otherwise plain. */
  GLASS_FACE_BACKDROP, /* The system's blur and tone, which follow the tint and the frame. */
  GLASS_FACE_SCROLL_EDGE,
} GlassFaceKind;

typedef enum {
  GLASS_LENS_NONE,
  GLASS_LENS_IN_APP, /* The profile's. */
  GLASS_LENS_CLEAR,
  GLASS_LENS_BEVEL, /* The mirrored lens of `formation`, on the corners only. */
  GLASS_LENS_SHEET,
  GLASS_LENS_HELD,
} GlassLensKind;

typedef enum {
  GLASS_LINES_NONE,
  GLASS_LINES_IN_APP, /* The profile's. */
  GLASS_LINES_CLEAR,
  GLASS_LINES_ICON,
  GLASS_LINES_TILE,
  GLASS_LINES_CLOCK,
  GLASS_LINES_SHEET,
  GLASS_LINES_HELD,
} GlassLinesKind;

typedef enum {
  GLASS_INK_APPEARANCE, /* Dark on light glass, white on dark glass. */
  GLASS_INK_WHITE,
  GLASS_INK_DARK,
} GlassInk;

typedef struct {
  const char *name, *description;
  GlassLayer layer;
  const GlassControl *control;

  float width_pt, height_pt; /* The default size. 0 is the frame's. */
  float place_y;             /* The default place: 0 is the middle, -1 the top and 1 the bottom. */
  float radius_pt;           /* Negative is a capsule. */
  gboolean continuous_corners;
  gboolean shaped_by_label; /* The glass takes the shape of its label's glyphs. */
  gboolean is_bare; /* It has no glass. It fits its content, and has the presence and the ink of the
                       glass that it is inside. */
  float overhang_pt; /* At the top of the frame it reaches this much further up, to hide its
                        corners. */
  gboolean is_strip; /* It lies along its `anchor`'s edge, and is `height_pt` deep. */
  gboolean is_host;  /* Glass that is inside it forms only over the last part of its own forming, */
  gboolean needs_host;   /* and so does this glass, with the host that is stacked below it. */
  gboolean never_adapts; /* In-app glass that keeps its appearance under `adaptive`. */
  gboolean is_card, darkens_behind_cards;

  GlassFaceKind face;
  float sigma_pt;
  float black, white; /* What black and white come out as. */
  float chroma;       /* The gain on colour; 0 is the gain on grey. */
  float glint; /* The fraction of fine detail that shows through a face which is otherwise flat. */
  float light_lift; /* Added in the light appearance. */

  GlassLensKind lens;
  GlassLinesKind lines;
  GlassInk ink;
  gboolean dims_around; /* `dim` is for the frame around the glass, not under it. */
  float dim;
} GlassRoleRow;

extern const GlassRoleRow glass_roles[GLASS_N_ROLES];

static inline gboolean
glass_role_is_in_app (const GlassRoleRow *role)
{
  return role->face == GLASS_FACE_CONTROL || role->face == GLASS_FACE_BAR;
}
