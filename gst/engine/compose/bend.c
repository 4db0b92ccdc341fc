/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "compose/bend.h"

/* Apple's parameters, as fractions of the height of a tab bar's lens, 70 pt. */
#define SHIFT (17.5f / 70)
#define BAND (14.0f / 70)
/* The rim shrinks the ink, so a pixel there is the mean of this many. It also pales towards the
 * rim, which is authored, in place of Apple's wide colour fringe. */
#define TAPS 3
/* A larger lens is bent on a coarser grid, so that its cost is bounded. */
#define MAX_HEIGHT_CELLS 300

static void
add_sample (float sum[4], const GlassSprite *sprite, float x, float y, float weight)
{
  const GlassImage *image = sprite->image;
  float u = (x - sprite->rect.x) / sprite->rect.width * image->width - 0.5f;
  float v = (y - sprite->rect.y) / sprite->rect.height * image->height - 0.5f;

  if (!(u > -1 && v > -1 && u < image->width && v < image->height))
    return;
  for (int j = v; j < MIN (v + 1, image->height); j++)
    for (int i = u; i < MIN (u + 1, image->width); i++)
      for (int c = 0; c < 4; c++)
        sum[c] += weight * (1 - fabsf (u - i)) * (1 - fabsf (v - j)) *
                  image->pixels[4 * (j * image->width + i) + c];
}

static void
bend_pixel (guint8 *pixel, const GlassSprite *sprite, GlassClip lens, float strength, float x,
            float y)
{
  float beside =
      copysignf (MAX (fabsf (x - lens.x) - lens.half_width + lens.radius_px, 0), x - lens.x);
  float above =
      copysignf (MAX (fabsf (y - lens.y) - lens.half_height + lens.radius_px, 0), y - lens.y);
  float out_px = MAX (sqrtf (beside * beside + above * above), 1e-3f),
        depth_px = lens.radius_px - out_px;
  float band_px = BAND * 2 * lens.radius_px, sum[4] = {0};
  int n_taps = depth_px < -1 ? 0 : depth_px < band_px / 4 ? TAPS : 1;

  for (int tap = 0; tap < n_taps; tap++) {
    float deeper_px = (tap + 0.5f) / n_taps - 0.5f;
    float shift = strength * glass_circle_law ((depth_px + deeper_px) / band_px);
    float inward = (deeper_px + shift * SHIFT * 2 * lens.radius_px) / out_px;

    add_sample (sum, sprite, x - beside * inward, y - above * inward, (1 - shift) / n_taps);
  }
  for (int c = 0; c < 4; c++)
    pixel[c] = sum[c] + 0.5f;
}

void
glass_sprite_bend (GlassPlanBuilder *builder, GlassSprite *sprite, GlassRect lens, float strength)
{
  float side_px = glass_rect_short_side (lens), cell_px = MAX (side_px / MAX_HEIGHT_CELLS, 1);
  GlassRect whole = {0, 0, builder->plan->width * builder->plan->pixel_aspect,
                     builder->plan->height};
  GlassRect reach =
      glass_rect_intersect (glass_rect_intersect (lens, whole),
                            glass_rect_grow (sprite->rect, SHIFT * side_px, SHIFT * side_px));

  if (strength == 0 || glass_rect_short_side (reach) <= 0)
    return;

  GlassImage *image = glass_image_new (reach.width / cell_px + 2, reach.height / cell_px + 2);
  GlassClip capsule = glass_clip_new (lens, GLASS_CAPSULE_PX, 1);

  reach = (GlassRect){floorf (reach.x), floorf (reach.y), image->width * cell_px,
                      image->height * cell_px};
  for (int j = 0; j < image->height; j++)
    for (int i = 0; i < image->width; i++)
      bend_pixel (&image->pixels[4 * (j * image->width + i)], sprite, capsule, strength,
                  reach.x + (i + 0.5f) * cell_px, reach.y + (j + 0.5f) * cell_px);
  g_ptr_array_add (builder->images, image);
  sprite->image = image;
  sprite->rect = reach;
}
