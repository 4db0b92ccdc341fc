/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "compose/bend.h"

/* Apple's parameters, as fractions of the height of a tab bar's lens, 70 pt. */
#define SHIFT (17.5f / 70)
#define BAND (14.0f / 70)
/* The rim shrinks the ink, so a pixel there is the mean of this many reads. The ink also fades
 * towards the rim. That is authored, in place of Apple's wide colour fringe. */
#define TAPS 3
/* A larger lens is bent on a coarser grid, so that its cost is bounded. */
#define MAX_HEIGHT_CELLS 300

/* A pixel's four channels are mixed at once, each in 16 bits of an integer, by weights over 256. */
typedef guint64 Channels;

#define LOW_BYTES 0x00ff00ff00ff00ffu
#define HALVES 0x0080008000800080u

static inline Channels
mix (guint32 first, guint32 second, guint fraction)
{
  Channels a = (first | (Channels) first << 24) & LOW_BYTES;
  Channels b = (second | (Channels) second << 24) & LOW_BYTES;

  return (a * (256 - fraction) + b * fraction + HALVES) >> 8 & LOW_BYTES;
}

static inline guint32
pixel_at (const GlassImage *image, int x, int y)
{
  guint32 pixel = 0;

  if ((guint) x < (guint) image->width && (guint) y < (guint) image->height)
    memcpy (&pixel, image->pixels + 4 * ((gsize) y * image->width + x), sizeof pixel);
  return pixel;
}

/* The sprite at a point, times a weight. */
static inline Channels
sample (const GlassSprite *sprite, float x, float y, float weight)
{
  const GlassImage *image = sprite->image;
  /* Offset by one pixel, so that these are positive and a cast rounds down. */
  float u = (x - sprite->rect.x) * (image->width / sprite->rect.width) + 0.5f;
  float v = (y - sprite->rect.y) * (image->height / sprite->rect.height) + 0.5f;

  if (!(u > 0 && v > 0 && u < image->width + 1 && v < image->height + 1))
    return 0;

  int i = u, j = v;
  const guint32 near[4] = {pixel_at (image, i - 1, j - 1), pixel_at (image, i, j - 1),
                           pixel_at (image, i - 1, j), pixel_at (image, i, j)};

  if (!(near[0] | near[1] | near[2] | near[3]))
    return 0;

  guint across = 256 * (u - i), whole = 256 * weight, below = whole * (v - j);

  return mix (near[0], near[1], across) * (whole - below) + mix (near[2], near[3], across) * below;
}

static guint32
bend_pixel (const GlassSprite *sprite, GlassClip lens, float strength, float x, float y)
{
  float beside =
      copysignf (MAX (fabsf (x - lens.x) - lens.half_width + lens.radius_px, 0), x - lens.x);
  float above =
      copysignf (MAX (fabsf (y - lens.y) - lens.half_height + lens.radius_px, 0), y - lens.y);
  float out_px = MAX (sqrtf (beside * beside + above * above), 1e-3f),
        depth_px = lens.radius_px - out_px;
  float band_px = BAND * 2 * lens.radius_px;
  Channels sum = HALVES;
  int n_taps = depth_px < -1 ? 0 : depth_px < band_px / 4 ? TAPS : 1;

  if (depth_px >= band_px) {
    sum += sample (sprite, x, y, 1);
    n_taps = 0;
  }
  for (int tap = 0; tap < n_taps; tap++) {
    float deeper_px = (tap + 0.5f) / n_taps - 0.5f;
    float shift = strength * glass_circle_law ((depth_px + deeper_px) / band_px);
    float inward = (deeper_px + shift * SHIFT * 2 * lens.radius_px) / out_px;

    sum += sample (sprite, x - beside * inward, y - above * inward, (1 - shift) / n_taps);
  }
  sum = sum >> 8 & LOW_BYTES;
  return sum | sum >> 24;
}

/* Where the sprite's ink can be shown. A lens reads inward only, so it moves ink outward. */
static GlassRect
find_reach (const GlassSprite *sprite, GlassRect lens)
{
  const GlassImage *image = sprite->image;
  float zoom = sprite->rect.width / image->width, shift_px = SHIFT * glass_rect_short_side (lens);
  GlassBox box = {0};

  for (int y = 0; y < image->height; y++)
    box = glass_box_union (box, (GlassBox){image->spans[y].from, y, image->spans[y].to, y + 1});

  GlassRect ink =
      glass_rect_grow ((GlassRect){sprite->rect.x + box.x0 * zoom, sprite->rect.y + box.y0 * zoom,
                                   (box.x1 - box.x0) * zoom, (box.y1 - box.y0) * zoom},
                       1 + zoom, 1 + zoom);
  float left = ink.x < lens.x + lens.width / 2 ? shift_px : 0;
  float up = ink.y < lens.y + lens.height / 2 ? shift_px : 0;
  float right = ink.x + ink.width > lens.x + lens.width / 2 ? shift_px : 0;
  float down = ink.y + ink.height > lens.y + lens.height / 2 ? shift_px : 0;

  return glass_rect_intersect (lens, (GlassRect){ink.x - left, ink.y - up, ink.width + left + right,
                                                 ink.height + up + down});
}

void
glass_sprite_bend (GlassComposer *composer, GlassSprite *sprite, GlassRect lens, float strength)
{
  if (strength == 0)
    return;

  float cell_px = MAX (glass_rect_short_side (lens) / MAX_HEIGHT_CELLS, 1);
  GlassRect reach =
      glass_rect_intersect (find_reach (sprite, lens), glass_frame_rect (composer->frame));

  if (glass_rect_short_side (reach) <= 0)
    return;

  GlassImage *image = glass_image_new (reach.width / cell_px + 2, reach.height / cell_px + 2);
  GlassClip capsule = glass_clip_new (lens, GLASS_CAPSULE_PX, 1);

  reach = (GlassRect){floorf (reach.x), floorf (reach.y), image->width * cell_px,
                      image->height * cell_px};

  /* A local copy cannot alias the stores, so the compiler keeps it in registers. */
  const GlassSprite straight = *sprite;

  for (int j = 0; j < image->height; j++)
    for (int i = 0; i < image->width; i++) {
      guint32 pixel = bend_pixel (&straight, capsule, strength, reach.x + (i + 0.5f) * cell_px,
                                  reach.y + (j + 0.5f) * cell_px);

      memcpy (image->pixels + 4 * (j * image->width + i), &pixel, sizeof pixel);
    }
  g_ptr_array_add (composer->images, glass_image_find_spans (image));
  sprite->image = image;
  sprite->rect = reach;
}
