/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a control is made of. Hit tests and drawing know only these. */
#pragma once

#include "model/pose.h"

/* A radius that makes any rectangle a capsule. */
#define GLASS_CAPSULE_PX GLASS_MAX_COORDINATE_PX
/* A transparent colour. 0 will not do, because it means the ink's colour. */
#define GLASS_TRANSPARENT 0x00ffffff

typedef enum {
  GLASS_PART_GLASS,
  GLASS_PART_FILL,      /* A plain colour. */
  GLASS_PART_HIGHLIGHT, /* A patch of its glass in another tone. */
  GLASS_PART_CONTENT,   /* The pose's own icon and label. */
  GLASS_PART_LABEL,
  GLASS_PART_ICON,
  GLASS_PART_AREA, /* Not drawn: where a finger finds an item, on the pose at rest. */
} GlassPartKind;

/* The first part is the body: glass, or a fill. Any later part that is not glass is drawn on the
 * last glass before it, or on the body. Lengths are px as stored. */
typedef struct {
  GlassPartKind kind;
  /* Content, labels and icons are given as on the pose at rest, and stretch with the body. The rest
   * are given where they are drawn. */
  GlassRect rect;
  float radius_px;
  double presence;
  const char *name; /* If it has one, `glass-frame` lists it as GLASS.NAME. */

  GlassRole role;  /* Of glass, its material. Of glass and the body, the layer that it is in. */
  float fuse_px;   /* Of glass in a group: how widely its outline merges with the body's. */
  float clearness; /* Of glass: 1 is a bare lens, with no blur, tone or shadow. */
  gboolean clips;  /* Of the body: all but its glass parts are drawn only within its outline. */

  int item;          /* Of an area, from 1. */
  guint32 color;     /* ARGB. 0 is the glass's own ink, for a fill too. */
  float softness_px; /* Of a fill: the width of its edge. Of ink: the sigma of its blur. */

  /* A label or an icon lies in the middle of `rect`, but for a label's `align`. */
  const char *text;
  GlassAsset *icon;
  float font_pt, zoom;
  /* Ink is rounded to whole pixels in `rect`, where it rests. It moves smoothly by these. */
  float shift_x_px, shift_y_px;
  int weight;
  GlassAlign align;
  /* If above 0, the label wraps, and its font is scaled by this. At 0 it stays on one line, and
   * shrinks together with the pose's other labels of that size. */
  float wraps_at;
  gboolean is_markup;
  GlassRect lens_rect; /* Ink is left out of the capsule that is drawn here, */
  gboolean is_on_lens; /* or else drawn only inside it, */
  float bend;          /* and bent as by a held lens of this strength. */
  guint32 accent;      /* If not 0, its colour, as far as that can be read on the glass. */
} GlassPart;

static inline GlassRect
glass_part_shifted (const GlassPart *part)
{
  return (GlassRect){part->rect.x + part->shift_x_px, part->rect.y + part->shift_y_px,
                     part->rect.width, part->rect.height};
}

#define GLASS_MAX_PARTS (3 * GLASS_MAX_ITEMS + 16)

typedef struct {
  int n_parts;
  GlassPart parts[GLASS_MAX_PARTS];
} GlassParts;

static inline void
glass_parts_add (GlassParts *parts, GlassPart part)
{
  g_assert (parts->n_parts < GLASS_MAX_PARTS);
  parts->parts[parts->n_parts++] = part;
}

/* The pose's own glass, drawn at `outline`, and its own content. */
void glass_parts_add_body (GlassParts *parts, const GlassPose *pose, GlassRect outline);
void glass_parts_add_content (GlassParts *parts, const GlassPose *pose);

/* Maps a rectangle from the pose at rest onto the body as it is drawn. */
GlassRect glass_parts_carry (const GlassParts *parts, const GlassPose *pose, GlassRect rect);
