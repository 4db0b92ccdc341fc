/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "content/ink.h"

#include <stdlib.h>

#include "content/smooth.h"

/* Authored. */
#define DARK_INK 0.07f
#define SHADOW_OPACITY 0.55f
#define SHADOW_SIGMA_PT 1.5f
#define STENCIL_TOLERANCE 24

guint32
glass_ink_color (float ink, guint32 color)
{
  return color ? color : 0xff000000 | 0x010101 * lrintf (255 * glass_lerp (DARK_INK, 1, ink));
}

static gboolean
is_one_grey (const GlassImage *image)
{
  int lowest = 255, highest = 0;

  for (int i = 0; i < image->width * image->height; i++) {
    const guint8 *pixel = image->pixels + 4 * i;

    /* Faint pixels have lost too much of their colour to premultiplication. */
    for (int c = 0; c < 3 && pixel[3] >= 64; c++) {
      lowest = MIN (lowest, pixel[c] * 255 / pixel[3]);
      highest = MAX (highest, pixel[c] * 255 / pixel[3]);
    }
  }
  return highest - lowest <= STENCIL_TOLERANCE;
}

void
glass_ink_stencil (GlassImage *image, guint32 color)
{
  if (!is_one_grey (image))
    return;
  for (int i = 0; i < image->width * image->height; i++)
    for (int c = 0; c < 3; c++)
      image->pixels[4 * i + c] =
          (image->pixels[4 * i + 3] * (color >> (16 - 8 * c) & 255) + 127) / 255;
}

static int
shadow_radius (float scale)
{
  return MAX (lrintf (SHADOW_SIGMA_PT * scale - 0.5f), 1);
}

int
glass_ink_margin (float scale)
{
  return 3 * shadow_radius (scale);
}

GlassImage *
glass_ink_add_shadow (const GlassImage *image, float ink, float scale)
{
  int margin = glass_ink_margin (scale);
  int width = image->width + 2 * margin, height = image->height + 2 * margin;
  GlassImage *shaded = glass_image_new (width, height);
  g_autofree float *shadow = g_new (float, (gsize) width *height);

  memset (shaded->pixels, 0, (gsize) width * height * 4);
  for (int y = 0; y < image->height; y++)
    memcpy (shaded->pixels + 4 * ((y + margin) * width + margin),
            image->pixels + 4 * y * image->width, 4 * (gsize) image->width);

  for (int i = 0; i < width * height; i++)
    shadow[i] = shaded->pixels[4 * i + 3] / 255.0f;
  glass_smooth (shadow, width, height, shadow_radius (scale));
  for (int i = 0; i < width * height; i++) {
    guint8 *alpha = &shaded->pixels[4 * i + 3];

    *alpha += lrintf ((255 - *alpha) * glass_saturate (shadow[i]) * SHADOW_OPACITY * ink);
  }
  return shaded;
}
