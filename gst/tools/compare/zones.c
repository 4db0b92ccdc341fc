/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "zones.h"

#include <stdlib.h>
#include <string.h>

const char *const zone_names[N_ZONES] = {"face",  "lens",  "rim",       "outside",
                                         "glass", "frame", "indicator", "ink"};

const char *const flaw_reasons[N_FLAWS] = {
    [FLAW_BACKDROP] =
        "what lies behind it is neither flat nor smooth, so its backdrop cannot be rebuilt",
    [FLAW_INK] = "most of it would be left out as ink",
};

void
tally_add (Tally *tally, const Tally *more)
{
  tally->sum_of_squares += more->sum_of_squares;
  tally->n_pixels += more->n_pixels;
  tally->maximum = MAX (tally->maximum, more->maximum);
}

double
tally_rms (const Tally *tally)
{
  return tally->n_pixels ? sqrt (tally->sum_of_squares / (3.0 * tally->n_pixels)) : NAN;
}

double
tally_psnr (const Tally *tally)
{
  return 20 * log10 (255 / tally_rms (tally));
}

Region
region_new (const char *name, Outline outline, double scale)
{
  return (Region){g_intern_string (name), outline, -RIM_OUTSIDE_PT * scale, RIM_INSIDE_PT * scale,
                  MAX (lens_band_px (outline, scale), RIM_INSIDE_PT * scale)};
}

GArray *
regions_find (Renderer *renderer, int width, int height, double time_s, double scale,
              int capture_width, int capture_height)
{
  GArray *regions = g_array_new (FALSE, FALSE, sizeof (Region));
  double zoom_x = (double) capture_width / width;
  double zoom_y = (double) capture_height / height, pt = scale * zoom_y;

  renderer_plan (renderer, width, height, time_s);
  for (guint i = 0; i < renderer->glasses->len; i++) {
    const GlassOutline *glass = &g_array_index (renderer->glasses, GlassOutline, i);
    g_autofree char *name = g_strjoin (".", glass->glass, glass->part, NULL);
    Outline outline = outline_scale (drawn_outline (glass), zoom_x, zoom_y);
    /* A tab bar's lens follows its bar, and is only an indicator until it outgrows it. */
    gboolean is_resting =
        g_strcmp0 (glass->part, "lens") == 0 && glass->rect.height < glass[-1].rect.height;

    if (glass->presence == 0 || outline_short_side (outline) <= 0)
      continue;
    if (is_resting && regions->len > 0) {
      g_array_index (regions, Region, regions->len - 1).indicator = outline;
      continue;
    }

    Region region = region_new (name, outline, pt);

    /* What covers the frame has no edge. */
    if (box_share_in ((Box){0, 0, capture_width, capture_height}, outline_box (outline)) == 1 &&
        outline.radius == 0)
      region.rim_from_px = region.lens_from_px = region.face_from_px = 0;
    g_array_append_val (regions, region);
  }
  return regions;
}

GArray *
regions_outlines (const GArray *regions)
{
  GArray *outlines = g_array_new (FALSE, FALSE, sizeof (Outline));

  for (guint i = 0; i < regions->len; i++)
    g_array_append_val (outlines, g_array_index (regions, Region, i).outline);
  return outlines;
}

/* For each pixel of a row: its zone, and above that its region's index plus 1. */
typedef guint16 Label;

#define ZONE_BITS 4
#define ZONE_OF(label) ((label) & ((1 << ZONE_BITS) - 1))
#define NO_ZONE N_ZONES
G_STATIC_ASSERT (NO_ZONE < 1 << ZONE_BITS);

static void
label_span (Label *labels, Box span, Box within, Label label)
{
  span = box_intersect (span, within);
  for (int x = span.x0; x < span.x1; x++)
    labels[x] = label;
}

/* `indicator_margin_px` is NAN where the indicator is not measured apart. FALSE if the region does
 * not reach the row. */
static gboolean
label_region (Label *labels, Box row, const Region *region, guint index, double indicator_margin_px)
{
  const Outline *outline = &region->outline;
  Box whole = outline_span (outline, row.y0, region->rim_from_px);
  Box inner = box_intersect (outline_span (outline, row.y0, region->lens_from_px), row);
  Label own = (index + 1) << ZONE_BITS;

  label_span (labels, whole, row, own | (region->flaw == FLAW_NONE ? ZONE_RIM : NO_ZONE));
  if (region->flaw == FLAW_NONE) {
    label_span (labels, inner, row, own | ZONE_LENS);
    label_span (labels, outline_span (outline, row.y0, region->face_from_px), row, own | ZONE_FACE);
    if (region->indicator.width > 0 && !isnan (indicator_margin_px))
      label_span (labels, outline_span (&region->indicator, row.y0, -indicator_margin_px), inner,
                  own | ZONE_INDICATOR);
  }
  return box_area (whole) > 0 || box_area (inner) > 0;
}

/* The fourth byte of each pixel is masked out, which leaves a loop that compilers vectorise. */
static Tally
measure_run (const guint8 *a, const guint8 *b, const guint8 *mask, int n_pixels)
{
  guint32 squares = 0; /* A row of GLASS_MAX_FRAME_PX fits. */
  guint8 maximum = 0;

  if (memcmp (a, b, 4 * (gsize) n_pixels) == 0)
    return (Tally){0, n_pixels};
  for (int i = 0; i < 4 * n_pixels; i++) {
    guint8 apart = (MAX (a[i], b[i]) - MIN (a[i], b[i])) & mask[i];

    squares += (guint16) (apart * apart);
    maximum = MAX (maximum, apart);
  }
  return (Tally){squares, n_pixels, maximum};
}

static void
add_run (Tally tallies[N_ZONES], Zone zone, const Tally *run)
{
  tally_add (&tallies[zone], run);
  if (zone != ZONE_INK)
    tally_add (&tallies[ZONE_FRAME], run);
  if (zone != ZONE_INK && zone != ZONE_OUTSIDE)
    tally_add (&tallies[ZONE_GLASS], run);
}

void
zones_measure (Tally tallies[N_ZONES], const Picture *capture, const Picture *render,
               GArray *regions, const guint8 *ink, double scale)
{
  int width = capture->width;
  Label *labels = g_new (Label, width);
  gboolean is_blank = FALSE; /* All labels are ZONE_OUTSIDE. */
  guint8 *mask = g_new0 (guint8, 4 * (gsize) width);

  memset (tallies, 0, N_ZONES * sizeof *tallies);
  for (int i = 0; i < 4 * width; i++)
    mask[i] = i % 4 == 3 ? 0 : 255;
  for (int y = 0; y < capture->height; y++) {
    const guint8 *inked = ink ? memchr (ink + (gsize) y * width, 1, width) : NULL;
    gboolean is_plain = !inked;

    for (int x = 0; x < width && !is_blank; x++)
      labels[x] = ZONE_OUTSIDE;
    for (guint i = 0; i < regions->len; i++)
      is_plain &=
          !label_region (labels, (Box){0, y, width, y + 1}, &g_array_index (regions, Region, i), i,
                         ink ? INK_MARGIN_PT * scale : NAN);
    for (int x = 0; inked && x < width; x++)
      if (ink[(gsize) y * width + x] && ZONE_OF (labels[x]) != NO_ZONE)
        labels[x] += ZONE_INK - ZONE_OF (labels[x]);
    is_blank = is_plain;

    for (int start = 0, end = is_plain ? width : 0; start < width; start = end) {
      Label label = labels[start];

      while (end < width && labels[end] == label)
        end++;
      if (ZONE_OF (label) == NO_ZONE)
        continue;

      Tally run = measure_run (picture_at (capture, start, y), picture_at (render, start, y), mask,
                               end - start);

      add_run (tallies, ZONE_OF (label), &run);
      if (label >> ZONE_BITS)
        add_run (g_array_index (regions, Region, (label >> ZONE_BITS) - 1).tallies, ZONE_OF (label),
                 &run);
    }
  }
  g_free (labels);
  g_free (mask);
}
