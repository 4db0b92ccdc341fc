/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "model/blend.h"

/* Where only one of two materials has a feature, the other takes the same settings for it. Then
 * only its weight runs from 0. */
static void
share (gpointer a, gboolean a_has, gpointer b, gboolean b_has, gsize size)
{
  if (!b_has)
    memcpy (b, a, size);
  else if (!a_has)
    memcpy (a, b, size);
}

#define SHARE(field, a_has, b_has) share (&a->field, a_has, &b->field, b_has, sizeof a->field)
/* For a feature that is absent where one of its own numbers is 0. */
#define SHARE_IF(field, number) SHARE (field, a->number > 0, b->number > 0)
#define SHARE_LENGTH(field) SHARE_IF (field, field)
/* The same, where that number is its weight. */
#define SHARE_BUT(field, weight)                                                                   \
  G_STMT_START                                                                                     \
  {                                                                                                \
    float a_weight = a->weight, b_weight = b->weight;                                              \
                                                                                                   \
    SHARE_IF (field, weight);                                                                      \
    a->weight = a_weight;                                                                          \
    b->weight = b_weight;                                                                          \
  }                                                                                                \
  G_STMT_END

void
glass_face_lerp (GlassFace *a, GlassFace *b, float fraction)
{
  SHARE_LENGTH (backdrop.box_px);
  SHARE_LENGTH (level.extent_px);
  SHARE (wide_level, glass_face_has_wide (a), glass_face_has_wide (b));
  SHARE (bleed, glass_face_has_bleed (a), glass_face_has_bleed (b));
  SHARE (bleed_tone, glass_face_has_bleed (a), glass_face_has_bleed (b));
  glass_lerp_floats (a, b, sizeof *a, fraction);
}

void
glass_edge_lerp (GlassEdge *a, GlassEdge *b, float fraction)
{
  if (a->straight_fade_px > 0 && b->straight_fade_px == 0)
    b->straight_shift = b->shift;
  if (b->straight_fade_px > 0 && a->straight_fade_px == 0)
    a->straight_shift = a->shift;
  SHARE_LENGTH (straight_fade_px);
  SHARE_LENGTH (shift.extent_px);
  SHARE_LENGTH (straight_shift.extent_px);
  SHARE_LENGTH (fringe.extent_px);
  SHARE_LENGTH (fade.extent_px);
  SHARE_LENGTH (rim.extent_px);
  SHARE_LENGTH (shade.extent_px);
  SHARE_LENGTH (shadow.extent_px);
  SHARE_IF (outer, outer.level);
  SHARE_IF (cast, cast.level);
  SHARE_BUT (outer_weight, outer_weight.value);
  SHARE_BUT (lip, lip.value);
  SHARE_BUT (highlight, highlight.strength);
  glass_lerp_floats (a, b, sizeof *a, fraction);
  if (a->dim > 0)
    a->cast = (GlassBlurView){0};
}
