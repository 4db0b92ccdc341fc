/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What is wanted of a label, an icon or another image. */
#pragma once

#include "model/plan.h"
#include "model/settings.h"

typedef enum {
  GLASS_CONTENT_LABEL,
  GLASS_CONTENT_ICON,
  GLASS_CONTENT_WALLPAPER,
  GLASS_CONTENT_SHADE,
  GLASS_CONTENT_MASK,        /* An SDF, from an image's alpha. */
  GLASS_CONTENT_LABEL_SHAPE, /* An SDF, from a label's glyphs. */
  GLASS_CONTENT_CROP,        /* A part of another image. */
  GLASS_CONTENT_BLUR,        /* Another image, blurred in cells of `width`; see excerpt.h. */
  GLASS_CONTENT_MIX,         /* Between `whole` and `other`, by `ink`. */
} GlassContentKind;

typedef struct {
  GlassContentKind kind;
  const char *source;    /* The text, */
  GlassAsset *asset;     /* or the image. */
  const char *font_desc; /* May be NULL. Its size is in pt. */
  float font_pt;         /* Where `font_desc` gives no size. */
  float scale;           /* px per pt. */
  float shrink;          /* A factor on the font's size, wherever that is from. 0 is 1. */
  int width, height;     /* The room, in px. A label may have 0 for both: its natural size. */
  GlassSize wrap;        /* For a label's shape: the room in which its lines are broken, or 0. */
  float ink;             /* From dark (0) to white (1). */
  guint32 color; /* RGB under an alpha of 255, in place of the ink's grey. 0 keeps the grey. */
  int weight;    /* A PangoWeight, where there is no `font_desc`. 0 is the default. */
  gboolean caps_weight; /* `weight` also holds where `font_desc` gives a heavier one. */
  gboolean is_markup;
  GlassAlign align;   /* Of a label's lines. */
  float shadow;       /* Its strength, from 0 to 1, */
  int shadow_cell_px; /* and its size; see ink.h. */
  /* Image pixels per px, for a label or an icon. At 2 it is supersampled and box-filtered, so it is
   * equally sharp at any sub-pixel position. A very long line has less than 1. */
  float density;
  float pixel_aspect;              /* For a wallpaper. */
  float radius_px;                 /* For a shade. */
  const char *language;            /* May be NULL. */
  const GlassImage *whole, *other; /* For a crop, a blur or a mix. They are read only once, */
  guint64 whole_id, other_id;      /* and known by their ids. */
  GlassBox crop;
} GlassContentRequest;
