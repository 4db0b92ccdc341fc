/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A large error is not enough to make a pixel ink, or a wrong material would hide itself. Ink is
 * where the error departs from the error that is usual around it, and by more than the backdrop's
 * detail there could explain. A wrong tone moves the usual error, and a wrong blur or lens follows
 * the backdrop's detail; so both stay in the figures. */
#include "ink.h"

#include <string.h>

#include "outline/changes.h"
#include "outline/sighting.h"

/* All authored. A tile and its reach have to be more than twice the area of an icon, an album cover
 * or a selected row. */
#define TILE_PT 16
#define REACH_PT 44
#define N_SAMPLES 144
#define FAINTEST_LEVELS 10
#define NOISE_FACTOR 3
/* How far the error may depart without being ink, as fractions of the backdrop's contrast. The
 * first grows with the typical departure. The second is for a colour that could be the backdrop's.
 */
#define MIN_DETAIL_FRACTION 0.15f
#define FAMILIAR_DETAIL_FRACTION 0.7f
#define DETAIL_FACTOR 5
#define DETAILED_LEVELS 24
#define SMALLEST_TOUCH_PT 20
#define LARGEST_TOUCH_PT 90
#define TOUCH_MARGIN_PT 4

/* What is usual on the glass around one tile of it. */
typedef struct {
  int error[3];        /* The median. */
  int departure;       /* The typical distance from that error. */
  int contrast;        /* The backdrop's. */
  int low[3], high[3]; /* The levels that a wrong blur or lens could show. */
} Usual;

/* One pixel of each picture. */
typedef struct {
  const guint8 *theirs, *ours, *bare;
} Sample;

/* The lower quartile or the median, for `parts` of 4 or 2, of values from -255 to 255. */
static int
quantile (const int *values, int n, int parts)
{
  guint8 counts[2 * 255 + 1] = {0};
  int index = 0;

  for (int i = 0; i < n; i++)
    counts[CLAMP (values[i], -255, 255) + 255]++;
  for (int seen = counts[0]; parts * seen < n;)
    seen += counts[++index];
  return index - 255;
}

static Sample
sample_at (const Pair *pair, int x, int y)
{
  return (Sample){picture_at (pair->capture, x, y), picture_at (pair->render, x, y),
                  picture_at (pair->backdrop, x, y)};
}

static int
departure (const Usual *usual, const guint8 *theirs, const guint8 *ours)
{
  int max = 0;

  for (int c = 0; c < 3; c++)
    max = MAX (max, ABS (theirs[c] - ours[c] - usual->error[c]));
  return max;
}

static Usual
usual_within (const Pair *pair, const Outline *glass, Box window)
{
  Sample samples[N_SAMPLES];
  int errors[N_SAMPLES], lifts[N_SAMPLES], n = 0;
  Usual usual = {0};

  /* The golden ratio scatters the points, so that no stripes are always read in one phase. */
  for (int i = 0; i < N_SAMPLES; i++) {
    int x = window.x0 + (window.x1 - window.x0) * (i * 89 % N_SAMPLES) / N_SAMPLES;
    int y = window.y0 + (window.y1 - window.y0) * i / N_SAMPLES;

    samples[n] = sample_at (pair, x, y);
    n += outline_depth (glass, x + 0.5, y + 0.5) > RIM_INSIDE_PT * pair->scale;
  }
  for (int c = 0; c < 3; c++) {
    int bare_low = 255, bare_high = 0, our_low = 255, our_high = 0;

    for (int i = 0; i < n; i++) {
      errors[i] = samples[i].theirs[c] - samples[i].ours[c];
      lifts[i] = samples[i].theirs[c] - samples[i].bare[c];
      bare_low = MIN (bare_low, samples[i].bare[c]);
      bare_high = MAX (bare_high, samples[i].bare[c]);
      our_low = MIN (our_low, samples[i].ours[c]);
      our_high = MAX (our_high, samples[i].ours[c]);
    }

    /* The tone narrows the backdrop's range: light glass shows no black, and dark no white. */
    int lift = quantile (lifts, n, 2);

    usual.error[c] = quantile (errors, n, 2);
    usual.contrast = MAX (usual.contrast, bare_high - bare_low);
    usual.low[c] = MIN (bare_low + MAX (lift, 0), our_low + usual.error[c]);
    usual.high[c] = MAX (bare_high + MIN (lift, 0), our_high + usual.error[c]);
  }
  for (int i = 0; i < n; i++)
    errors[i] = departure (&usual, samples[i].theirs, samples[i].ours);
  /* For noise this is the median, but it stays low where nearly half of the window is ink. */
  usual.departure = 2 * quantile (errors, n, 4);
  return usual;
}

/* Marks all that is within `radius_px` of a run of pixels in one row. */
static void
mark_near (const Pair *pair, Box run, double radius_px)
{
  Box box = glass_box_intersect (box_grow (run, radius_px), picture_box (pair->capture));

  for (int y = box.y0; y < box.y1; y++) {
    int half = sqrt (MAX (radius_px * radius_px - (y - run.y0) * (y - run.y0), 0));
    int from = MAX (run.x0 - half, 0), to = MIN (run.x1 + half, pair->capture->width);

    memset (pair->ink + (gsize) y * pair->capture->width + from, 1, MAX (to - from, 0));
  }
}

static gboolean
is_ink (const Usual *usual, Sample at)
{
  int contrast = usual->contrast;
  gboolean is_flat = contrast < DETAILED_LEVELS, is_familiar = TRUE;
  int floor_levels =
      FAINTEST_LEVELS + is_flat * NOISE_FACTOR * MIN (usual->departure, FAINTEST_LEVELS);
  int excess = departure (usual, at.theirs, at.ours) - floor_levels;

  if (excess <=
      MIN (MIN_DETAIL_FRACTION * contrast + !is_flat * DETAIL_FACTOR * usual->departure, contrast))
    return FALSE;
  for (int c = 0; c < 3; c++)
    is_familiar &= at.theirs[c] >= usual->low[c] - floor_levels &&
                   at.theirs[c] <= usual->high[c] + floor_levels;
  return !is_familiar || excess > FAMILIAR_DETAIL_FRACTION * contrast;
}

/* `tile` lies in `box`, which is the part of the frame that the glass covers. */
static void
mark_tile (const Pair *pair, const Outline *glass, Box box, Box tile)
{
  double scale = pair->scale, margin_px = MAX (round (INK_MARGIN_PT * scale), 2);
  Usual usual =
      usual_within (pair, glass, glass_box_intersect (box_grow (tile, REACH_PT * scale), box));
  Range theirs = picture_range (pair->capture, tile), ours = picture_range (pair->render, tile);

  /* Most tiles are settled by their extremes, which is quicker. */
  if (MAX (departure (&usual, theirs.low, ours.high), departure (&usual, theirs.high, ours.low)) <=
      FAINTEST_LEVELS)
    return;
  for (int y = tile.y0; y < tile.y1; y++) {
    Box span = glass_box_intersect (outline_span (glass, y, RIM_INSIDE_PT * scale), tile);

    for (int x = span.x0, first = x; x <= span.x1; x++)
      if (x == span.x1 || !is_ink (&usual, sample_at (pair, x, y))) {
        if (first < x)
          mark_near (pair, (Box){first, y, x, y + 1}, margin_px);
        first = x + 1;
      }
  }
}

double
ink_mark_glass (Pair *pair, Outline glass)
{
  Box box = glass_box_intersect (outline_box (glass), picture_box (pair->capture));
  int side = MAX (lround (TILE_PT * pair->scale), 6);
  double n_marked = 0, n_pixels = 0;

  for (int y = box.y0; y < box.y1; y += side)
    for (int x = box.x0; x < box.x1; x += side)
      mark_tile (pair, &glass, box, glass_box_intersect ((Box){x, y, x + side, y + side}, box));
  for (int y = box.y0; y < box.y1; y++) {
    Box span = glass_box_intersect (outline_span (&glass, y, RIM_INSIDE_PT * pair->scale), box);
    int n_in_row = 0;

    for (int x = span.x0; x < span.x1; x++)
      n_in_row += pair->ink[(gsize) y * pair->capture->width + x];
    n_marked += n_in_row;
    n_pixels += glass_box_area (span);
  }
  return n_marked / MAX (n_pixels, 1);
}

static gboolean
is_touch_shaped (double width, double height, double scale, double slack)
{
  return MIN (width, height) >= SMALLEST_TOUCH_PT * scale &&
         MAX (width, height) <= MIN (LARGEST_TOUCH_PT * scale, (1 + slack) * MIN (width, height));
}

/* A round button that our scene lacks has a rim, and so is not taken for a marker. */
void
ink_mark_touches (Pair *pair)
{
  g_autoptr (GArray) changes = changes_find (pair->render, pair->capture, pair->scale, NULL);
  int reach_px = ceil (TOUCH_MARGIN_PT * pair->scale);

  for (EACH (Box, box, changes)) {
    if (!is_touch_shaped (box->x1 - box->x0, box->y1 - box->y0, pair->scale, 0.25))
      continue;

    g_autoptr (GArray) sightings = sightings_find (&(Frame){pair->capture, .scale = pair->scale},
                                                   box_grow (*box, reach_px), NULL);

    for (EACH (Sighting, sighting, sightings)) {
      Outline disc = sighting->outline;

      if (is_touch_shaped (disc.width, disc.height, pair->scale, 0.08) &&
          2 * disc.radius == outline_short_side (disc) && sighting->evidence < EVIDENCE_RIM)
        mark_near (pair,
                   outline_box ((Outline){disc.x + disc.radius, disc.y + disc.radius, 0.5, 0.5}),
                   disc.radius + reach_px);
    }
  }
}
