/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "content/mask.h"

/* Authored: less contrast than this is noise in one colour, and an alpha this high is opaque. */
#define MIN_CONTRAST 32
#define OPAQUE_ALPHA 250

static int
brightest_channel (const guint8 *pixel)
{
  return MAX (MAX (pixel[0], pixel[1]), pixel[2]);
}

static int
darkest_channel (const guint8 *pixel)
{
  return MIN (MIN (pixel[0], pixel[1]), pixel[2]);
}

/* A shape may touch the border, but it leaves the corners and most of the rest to the background.
 */
static gboolean
has_light_background (const GlassImage *image)
{
  int last_x = image->width - 1, last_y = image->height - 1, n_light = 0, n_border = 0;

  for (int y = 0; y <= last_y; y++)
    for (int x = 0; x <= last_x; x += y == 0 || y == last_y ? 1 : MAX (last_x, 1)) {
      gboolean is_light = darkest_channel (image->pixels + 4 * (y * image->width + x)) >= 128;

      if (!is_light && (x == 0 || x == last_x) && (y == 0 || y == last_y))
        return FALSE;
      n_light += is_light;
      n_border++;
    }
  return 2 * n_light > n_border;
}

/* How far a pixel is from black or from white, so that a shape of any colour counts in full. */
static int
strength (const guint8 *pixel, gboolean on_light)
{
  return on_light ? 255 - darkest_channel (pixel) : brightest_channel (pixel);
}

void
glass_mask_key_out_background (GlassImage *image)
{
  guint8 *end = image->pixels + 4 * (gsize) image->width * image->height;
  gboolean on_light = has_light_background (image);
  int lowest = 255, highest = 0;

  for (const guint8 *pixel = image->pixels; pixel < end; pixel += 4) {
    if (pixel[3] < OPAQUE_ALPHA)
      return;
    lowest = MIN (lowest, strength (pixel, on_light));
    highest = MAX (highest, strength (pixel, on_light));
  }
  for (guint8 *pixel = image->pixels; pixel < end && highest - lowest >= MIN_CONTRAST; pixel += 4)
    memset (pixel, (strength (pixel, on_light) - lowest) * 255 / (highest - lowest), 4);
}
