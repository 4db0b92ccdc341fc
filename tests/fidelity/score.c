/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Draws a capture's glass on its backdrop, and scores it by zone. */
#include "captures.h"
#include "rig.h"
#include "scenes.h"
#include "screenshot.h"

/* Enough of the screen around a glass for its wide blur. */
#define MARGIN_PX 150
#define RIM_OUTSIDE_PX 2.5f
#define RIM_INSIDE_PX 4
#define DEEPEST_BAND_PX 60
/* Ink is what differs this much from the usual colour of Apple's glass, and what lies near that. */
#define INK_LEVELS 40
#define INK_FROM_DEPTH_PX 6
#define INK_GROWTH_PX 5

/* In a map of zones. */
enum {
  NO_ZONE = N_ZONES,
  INK
};

static float
depth_in (GlassRect rect, float radius_px, float x, float y)
{
  float radius = radius_px > 0 ? radius_px : glass_rect_short_side (rect) / 2;
  float qx = fabsf (x - rect.x - rect.width / 2) - rect.width / 2 + radius;
  float qy = fabsf (y - rect.y - rect.height / 2) - rect.height / 2 + radius;

  return radius - hypotf (MAX (qx, 0), MAX (qy, 0)) - MIN (MAX (qx, qy), 0);
}

/* `x` and `y` are on the screen. */
static int
zone_at (const Capture *capture, int x, int y)
{
  float depth_px = depth_in (capture->rect, capture->radius_px, x + 0.5f, y + 0.5f);

  if (depth_px <= -RIM_OUTSIDE_PX ||
      !glass_box_is_empty (glass_box_intersect (capture->unknown, (GlassBox){x, y, x + 1, y + 1})))
    return NO_ZONE;
  if (depth_in (capture->indicator, 0, x + 0.5f, y + 0.5f) > -RIM_OUTSIDE_PX)
    return ZONE_INDICATOR;
  if (depth_px <= RIM_INSIDE_PX)
    return ZONE_RIM;
  return depth_px > MIN (glass_rect_short_side (capture->rect) / 4, DEEPEST_BAND_PX) ? ZONE_FACE
                                                                                     : ZONE_BAND;
}

/* Of the band, since a large icon can fill most of the face. */
static void
find_median_colour (const Picture *picture, const guint8 *zones, float median[3])
{
  for (int c = 0; c < 3; c++) {
    int counts[256] = {0}, n_left = 0, level = 0;

    for (int i = 0; i < picture->width * picture->height; i++)
      if (zones[i] == ZONE_BAND) {
        counts[lrintf (picture->levels[i][c])]++;
        n_left++;
      }
    for (n_left /= 2; n_left > counts[level]; level++)
      n_left -= counts[level];
    median[c] = level;
  }
}

static void
mark_disc (guint8 *zones, const Picture *picture, int x, int y)
{
  for (int j = MAX (y - INK_GROWTH_PX, 0); j <= MIN (y + INK_GROWTH_PX, picture->height - 1); j++)
    for (int i = MAX (x - INK_GROWTH_PX, 0); i <= MIN (x + INK_GROWTH_PX, picture->width - 1); i++)
      if ((i - x) * (i - x) + (j - y) * (j - y) <= INK_GROWTH_PX * INK_GROWTH_PX &&
          zones[j * picture->width + i] != NO_ZONE)
        zones[j * picture->width + i] = INK;
}

/* It looks only at Apple's pixels, so no fault of ours can be taken for ink. */
static guint8 *
map_zones (const Capture *capture, const Picture *apples, GlassBox box)
{
  guint8 *zones = g_malloc0 ((gsize) apples->width * apples->height);
  float usual[3];

  for (int y = 0; y < apples->height; y++)
    for (int x = 0; x < apples->width; x++)
      zones[y * apples->width + x] = zone_at (capture, box.x0 + x, box.y0 + y);
  find_median_colour (apples, zones, usual);
  for (int y = 0; y < apples->height; y++)
    for (int x = 0; x < apples->width; x++) {
      const float *levels = picture_at (apples, x, y);
      float depth_px =
          depth_in (capture->rect, capture->radius_px, box.x0 + x + 0.5f, box.y0 + y + 0.5f);
      gboolean on_indicator = zone_at (capture, box.x0 + x, box.y0 + y) == ZONE_INDICATOR;
      float apart = 0;

      for (int c = 0; c < 3; c++)
        apart = fmaxf (apart, fabsf (levels[c] - usual[c]));
      if (depth_px > INK_FROM_DEPTH_PX && apart > INK_LEVELS * (on_indicator ? 2 : 1))
        mark_disc (zones, apples, x, y);
    }
  return zones;
}

static Picture *
make_backdrop (const Capture *capture, const char *name, const Picture *apples, GlassBox box)
{
  g_autofree char *bare = g_strconcat (name, "-bare", NULL);
  const float *colour = capture->colour;
  const int *rows = capture->rows;

  if (capture->has_bare)
    return screenshot_load (bare, &box);

  Picture *backdrop =
      backdrop_flat (apples->width, apples->height, colour[0], colour[1], colour[2]);

  for (int y = 0; y < backdrop->height && rows[1] > 0; y++)
    for (int x = 0; x < backdrop->width; x++)
      for (int c = 0; c < 3; c++)
        picture_at (backdrop, x, y)[c] =
            glass_lerp (picture_at (apples, x, rows[0] - box.y0)[c],
                        picture_at (apples, x, rows[1] - box.y0)[c],
                        glass_saturate ((float) (box.y0 + y - rows[0]) / (rows[1] - rows[0])));
  return backdrop;
}

static void
measure (Score *score, const guint8 *zones)
{
  double squares[INK + 1] = {0}, counts[INK + 1] = {0};
  int n_pixels = score->ours->width * score->ours->height;

  for (int i = 0; i < n_pixels; i++) {
    counts[zones[i]]++;
    for (int c = 0; c < 3; c++) {
      squares[zones[i]] += pow (score->ours->levels[i][c] - score->apples->levels[i][c], 2) / 3;
      if (zones[i] == INK)
        score->ours->levels[i][c] = score->apples->levels[i][c];
    }
  }
  for (int zone = 0; zone < N_ZONES; zone++)
    score->errors[zone] = counts[zone] > 0 ? sqrt (squares[zone] / counts[zone]) : NAN;
  score->ink_fraction = counts[INK] / (n_pixels - counts[NO_ZONE]);
}

gboolean
capture_score (const Capture *capture, const char *changes, Score *score)
{
  g_autofree char *name = g_strdup_printf ("%s/%s", capture->release->folder, capture->file);
  GlassRect rect = capture->rect, around = glass_rect_grow (rect, MARGIN_PX, MARGIN_PX);
  GlassBox box = {around.x, around.y, around.x + around.width, around.y + around.height};

  *score = (Score){.apples = screenshot_load (name, &box)};

  g_autoptr (Picture) backdrop =
      score->apples ? make_backdrop (capture, name, score->apples, box) : NULL;

  if (!backdrop)
    return FALSE;

  guint8 *zones = map_zones (capture, score->apples, box);

  g_autoptr (Rig) rig = rig_new (
      "profile=%s scale=%f rectangle=<%f,%f,%f,%f> radius=%f %s %s", capture->release->profile,
      capture->scale > 0 ? capture->scale : 3, rect.x - box.x0, rect.y - box.y0, rect.width,
      rect.height, capture->radius_px > 0 ? capture->radius_px : -1, capture->glass, changes);
  /* In 16 bits, as the phones' screenshots are. */
  GstVideoInfo info = frame_info (GST_VIDEO_FORMAT_ARGB64, backdrop->width, backdrop->height);
  g_autoptr (GstBuffer) input = frame_from_picture (backdrop, &info),
                        output = rig_push (rig, input, &info, 0);

  score->ours = frame_to_picture (output, &info);
  measure (score, zones);
  g_free (zones);
  return TRUE;
}

void
score_clear (Score *score)
{
  g_clear_pointer (&score->apples, g_free);
  g_clear_pointer (&score->ours, g_free);
}
