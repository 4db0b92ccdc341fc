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

typedef float Channels __attribute__ ((vector_size (4 * sizeof (float))));

static inline Channels
pixel_at (const GlassImage *image, int x, int y)
{
  if ((guint) x >= (guint) image->width || (guint) y >= (guint) image->height)
    return (Channels){0};

  const guint8 *pixel = image->pixels + 4 * ((gsize) y * image->width + x);

  return (Channels){pixel[0], pixel[1], pixel[2], pixel[3]};
}

static inline Channels
sample (const GlassSprite *sprite, float x, float y)
{
  const GlassImage *image = sprite->image;
  /* From the pixel before the first, so that a cast rounds down. */
  float u = (x - sprite->rect.x) * (image->width / sprite->rect.width) + 0.5f;
  float v = (y - sprite->rect.y) * (image->height / sprite->rect.height) + 0.5f;

  if (!(u > 0 && v > 0 && u < image->width + 1 && v < image->height + 1))
    return (Channels){0};

  int i = u, j = v;
  Channels above =
      (i + 1 - u) * pixel_at (image, i - 1, j - 1) + (u - i) * pixel_at (image, i, j - 1);
  Channels below = (i + 1 - u) * pixel_at (image, i - 1, j) + (u - i) * pixel_at (image, i, j);

  return above + (v - j) * (below - above);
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
  float band_px = BAND * 2 * lens.radius_px;
  Channels sum = {0};
  int n_taps = depth_px < -1 ? 0 : depth_px < band_px / 4 ? TAPS : 1;

  if (depth_px >= band_px) {
    sum = sample (sprite, x, y);
    n_taps = 0;
  }
  for (int tap = 0; tap < n_taps; tap++) {
    float deeper_px = (tap + 0.5f) / n_taps - 0.5f;
    float shift = strength * glass_circle_law ((depth_px + deeper_px) / band_px);
    float inward = (deeper_px + shift * SHIFT * 2 * lens.radius_px) / out_px;

    sum += (1 - shift) / n_taps * sample (sprite, x - beside * inward, y - above * inward);
  }
  for (int c = 0; c < 4; c++)
    /* NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lrintf () is slow. */
    pixel[c] = sum[c] + 0.5f;
}

void
glass_sprite_bend (GlassPlanBuilder *builder, GlassSprite *sprite, GlassRect lens, float strength)
{
  float side_px = glass_rect_short_side (lens), cell_px = MAX (side_px / MAX_HEIGHT_CELLS, 1);
  GlassRect reach =
      glass_rect_intersect (glass_rect_intersect (lens, glass_frame_rect (builder->frame)),
                            glass_rect_grow (sprite->rect, SHIFT * side_px, SHIFT * side_px));

  if (strength == 0 || glass_rect_short_side (reach) <= 0)
    return;

  GlassImage *image = glass_image_new (reach.width / cell_px + 2, reach.height / cell_px + 2);
  GlassClip capsule = glass_clip_new (lens, GLASS_CAPSULE_PX, 1);

  reach = (GlassRect){floorf (reach.x), floorf (reach.y), image->width * cell_px,
                      image->height * cell_px};

  /* A copy, so that the compiler knows that the stores leave it alone. */
  const GlassSprite straight = *sprite;

  for (int j = 0; j < image->height; j++)
    for (int i = 0; i < image->width; i++)
      bend_pixel (&image->pixels[4 * (j * image->width + i)], &straight, capsule, strength,
                  reach.x + (i + 0.5f) * cell_px, reach.y + (j + 0.5f) * cell_px);
  g_ptr_array_add (builder->images, image);
  sprite->image = image;
  sprite->rect = reach;
}
