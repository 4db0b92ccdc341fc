/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Rectangles, and the small arithmetic that the whole project shares. */
#pragma once

#include <glib.h>
#include <math.h>

/* Sub-pixel. The centre of pixel (i, j) is at (i + 0.5, j + 0.5). */
typedef struct {
  float x, y, width, height;
} GlassRect;

typedef struct {
  float width, height;
} GlassSize;

/* Whole pixels, from (x0, y0) up to but without (x1, y1). */
typedef struct {
  int x0, y0, x1, y1;
} GlassBox;

static inline float
glass_lerp (float from, float to, float fraction)
{
  return from + (to - from) * fraction;
}

/* For a structure that holds nothing but floats. */
static inline void
glass_lerp_floats (gpointer values, gconstpointer to, gsize size, float fraction)
{
  for (gsize i = 0; i < size / sizeof (float); i++)
    ((float *) values)[i] = glass_lerp (((float *) values)[i], ((const float *) to)[i], fraction);
}

static inline float
glass_dot (const float weights[3], float red, float green, float blue)
{
  return weights[0] * red + weights[1] * green + weights[2] * blue;
}

static inline float
glass_saturate (float value)
{
  return value > 0 ? (value < 1 ? value : 1) : 0;
}

static inline float
glass_smoothstep (float from, float to, float value)
{
  float t = glass_saturate ((value - from) / (to - from));

  return t * t * (3 - 2 * t);
}

/* Interpolates two ARGB colours. It weighs by alpha, so a colour keeps its hue as it fades in. */
static inline guint32
glass_color_lerp (guint32 from, guint32 to, double fraction)
{
  double from_weight = (from >> 24) * (1 - fraction), to_weight = (to >> 24) * fraction;
  double alpha = from_weight + to_weight;
  guint32 mixed = (guint32) lrint (alpha) << 24;

  for (int shift = 0; shift < 24 && alpha > 0; shift += 8)
    mixed |= lrint (((from >> shift & 255) * from_weight + (to >> shift & 255) * to_weight) / alpha)
             << shift;
  return mixed;
}

/* Reflects `index` into a row of `size` entries, which is mirrored at both ends. */
static inline int
glass_mirror (int index, int size)
{
  if (index >= 0 && index < size)
    return index;
  index = (index < 0 ? -1 - index : index) % (2 * size);
  return index < size ? index : 2 * size - 1 - index;
}

/* Replaces the indices from `*from` up to `*to` by a range that holds their glass_mirror (). */
static inline void
glass_mirror_range (int *from, int *to, int size)
{
  int mirrored_from = MIN (*from, 2 * size - *to), mirrored_to = MAX (*to, -*from);

  *from = MAX (mirrored_from, 0);
  *to = MIN (mirrored_to, size);
}

static inline GlassRect
glass_rect_grow (GlassRect rect, float by_x, float by_y)
{
  return (GlassRect){rect.x - by_x, rect.y - by_y, rect.width + 2 * by_x, rect.height + 2 * by_y};
}

/* Scales about the centre. */
static inline GlassRect
glass_rect_scale (GlassRect rect, float by_x, float by_y)
{
  return glass_rect_grow (rect, rect.width * (by_x - 1) / 2, rect.height * (by_y - 1) / 2);
}

/* Where a rectangle goes when `from` is stretched over `to`. */
static inline GlassRect
glass_rect_map (GlassRect rect, GlassRect from, GlassRect to)
{
  float zoom_x = to.width / from.width, zoom_y = to.height / from.height;

  return (GlassRect){to.x + (rect.x - from.x) * zoom_x, to.y + (rect.y - from.y) * zoom_y,
                     rect.width * zoom_x, rect.height * zoom_y};
}

static inline GlassRect
glass_rect_union (GlassRect a, GlassRect b)
{
  float x = MIN (a.x, b.x), y = MIN (a.y, b.y);

  return (GlassRect){x, y, MAX (a.x + a.width, b.x + b.width) - x,
                     MAX (a.y + a.height, b.y + b.height) - y};
}

/* Its width or height is negative where they do not meet. */
static inline GlassRect
glass_rect_intersect (GlassRect a, GlassRect b)
{
  float x = MAX (a.x, b.x), y = MAX (a.y, b.y);

  return (GlassRect){x, y, MIN (a.x + a.width, b.x + b.width) - x,
                     MIN (a.y + a.height, b.y + b.height) - y};
}

/* The fraction of `a` that lies within `b`. */
static inline float
glass_rect_fraction_within (GlassRect a, GlassRect b)
{
  GlassRect both = glass_rect_union (a, b);

  return glass_saturate ((a.width + b.width - both.width) / a.width) *
         glass_saturate ((a.height + b.height - both.height) / a.height);
}

static inline float
glass_rect_short_side (GlassRect rect)
{
  return MIN (rect.width, rect.height);
}

static inline gboolean
glass_box_is_empty (GlassBox box)
{
  return box.x1 <= box.x0 || box.y1 <= box.y0;
}

static inline double
glass_box_area (GlassBox box)
{
  return glass_box_is_empty (box) ? 0 : (double) (box.x1 - box.x0) * (box.y1 - box.y0);
}

static inline GlassBox
glass_box_grow (GlassBox box, int by_x, int by_y)
{
  return (GlassBox){box.x0 - by_x, box.y0 - by_y, box.x1 + by_x, box.y1 + by_y};
}

static inline GlassBox
glass_box_intersect (GlassBox a, GlassBox b)
{
  return (GlassBox){MAX (a.x0, b.x0), MAX (a.y0, b.y0), MIN (a.x1, b.x1), MIN (a.y1, b.y1)};
}

/* The part of `box` within `limit`, or else the nearest part of `limit`. */
static inline GlassBox
glass_box_hold_within (GlassBox box, GlassBox limit)
{
  return (GlassBox){CLAMP (box.x0, limit.x0, limit.x1 - 1), CLAMP (box.y0, limit.y0, limit.y1 - 1),
                    CLAMP (box.x1, limit.x0 + 1, limit.x1), CLAMP (box.y1, limit.y0 + 1, limit.y1)};
}

static inline GlassBox
glass_box_union (GlassBox a, GlassBox b)
{
  if (glass_box_is_empty (a) || glass_box_is_empty (b))
    return glass_box_is_empty (a) ? b : a;
  return (GlassBox){MIN (a.x0, b.x0), MIN (a.y0, b.y0), MAX (a.x1, b.x1), MAX (a.y1, b.y1)};
}
