/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "content/shade.h"

#include "model/knots.h"

#define ROWS 48
#define MAX_COLUMNS 2048
/* Authored: it fades out over this distance inside the outline, where the dark line covers it. */
#define FEATHER_PT 2.0f

/* How much it darkens, by the height above the edge in the phone's px. Authored within the measured
 * 12 to 25 %. */
static const GlassKnot darkening[] = {{30, 0.2f},    {100, 0.16f},  {140, 0.105f},
                                      {165, 0.035f}, {180, 0.008f}, {190, 0}};

GlassImage *
glass_shade_draw (const GlassContentRequest *request)
{
  float row_px = GLASS_SHADE_HEIGHT_PT * request->scale / ROWS, radius_px = request->radius_px;
  GlassImage *image = glass_image_new (CLAMP (request->width / row_px, 1, MAX_COLUMNS), ROWS);
  guint8 *pixel = memset (image->pixels, 0, 4 * (gsize) image->width * ROWS);

  for (int y = 0; y < ROWS; y++) {
    float up_px = (ROWS - y - 0.5f) * row_px;
    float fraction =
        glass_knots_read (GLASS_KNOTS (darkening), up_px / request->scale * GLASS_PHONE_PX_PER_PT);

    for (int x = 0; x < image->width; x++, pixel += 4) {
      float in_px = (MIN (x, image->width - 1 - x) + 0.5f) * request->width / image->width;
      float depth_px = MAX (in_px, up_px) < radius_px
                           ? radius_px - hypotf (radius_px - in_px, radius_px - up_px)
                           : MIN (in_px, up_px);

      pixel[3] =
          lrintf (255 * fraction * glass_smoothstep (0, FEATHER_PT * request->scale, depth_px));
    }
  }
  return image;
}
