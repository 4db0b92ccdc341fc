/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Rounded rectangles that limit where something is drawn and touched. Lengths are square px. */
#pragma once

#include "model/geometry.h"

/* shaders/overlay.glsl has this number too. */
#define GLASS_MAX_CLIPS 4

typedef struct {
  float x, y, half_width, half_height; /* `x` and `y` are its centre. */
  float radius_px;                     /* At least 0.5, and at most half of the short side. */
  float side;                          /* 1 keeps what is inside it, and -1 what is outside. */
} GlassClip;

/* All zeros clips nothing. */
typedef struct {
  int count;
  GlassClip of[GLASS_MAX_CLIPS];
} GlassClips;

static inline GlassClip
glass_clip_new (GlassRect rect, float radius_px, float side)
{
  return (GlassClip){rect.x + rect.width / 2,
                     rect.y + rect.height / 2,
                     rect.width / 2,
                     rect.height / 2,
                     MAX (MIN (radius_px, glass_rect_short_side (rect) / 2), 0.5f),
                     side};
}

/* The part of `rect` within the clips' bounds. Its width or height is negative if there is none. */
static inline GlassRect
glass_clips_bound (const GlassClips *clips, GlassRect rect)
{
  for (const GlassClip *clip = clips->of; clip < clips->of + clips->count; clip++)
    if (clip->side > 0)
      rect = glass_rect_intersect (rect, glass_rect_grow ((GlassRect){clip->x, clip->y},
                                                          clip->half_width, clip->half_height));
  return rect;
}

/* Adds an outline to stay inside. The last slot is kept for the lens that clips a sprite. So once
 * the others are full, the new outline is intersected with the latest one. */
static inline void
glass_clips_add (GlassClips *clips, GlassRect rect, float radius_px)
{
  /* A continuous corner lies up to this fraction of its radius inside an arc. */
  float inset_px = 0.015f * MIN (radius_px, glass_rect_short_side (rect) / 2);

  rect = glass_rect_grow (rect, -inset_px, -inset_px);
  if (clips->count == GLASS_MAX_CLIPS - 1) {
    rect = glass_clips_bound (clips, rect);
    radius_px = fmaxf (radius_px, clips->of[--clips->count].radius_px);
  }
  clips->of[clips->count++] = glass_clip_new (rect, radius_px, 1);
}

/* The fraction of the pixel at that point that the clip keeps. */
static inline float
glass_clip_coverage (GlassClip clip, float x, float y)
{
  float beside = MAX (fabsf (x - clip.x) - clip.half_width + clip.radius_px, 0);
  float above = MAX (fabsf (y - clip.y) - clip.half_height + clip.radius_px, 0);

  return glass_saturate (0.5f +
                         clip.side * (clip.radius_px - sqrtf (beside * beside + above * above)));
}

static inline float
glass_clips_coverage (const GlassClips *clips, float x, float y)
{
  float coverage = 1;

  for (int i = 0; i < clips->count; i++)
    coverage *= glass_clip_coverage (clips->of[i], x, y);
  return coverage;
}
