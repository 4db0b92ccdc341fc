/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "zones.h"

#include <string.h>

#include "outline/track.h"

const char *const zone_names[N_ZONES] = {"face",  "lens",  "rim",       "outside",
                                         "glass", "frame", "indicator", "ink"};

const char *const flaw_reasons[N_FLAWS] = {
    [FLAW_BACKDROP] =
        "what lies behind it is neither flat nor smooth, so its backdrop cannot be rebuilt",
    [FLAW_LENS] = "it is a lens, and the control that it covers cannot be rebuilt",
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

static Region
region_new (const char *name, Outline outline, double scale)
{
  return (Region){g_intern_string (name), outline, -RIM_OUTSIDE_PT * scale, RIM_INSIDE_PT * scale,
                  MAX (lens_band_px (outline, scale), RIM_INSIDE_PT * scale)};
}

GArray *
regions_find (Renderer *renderer, const Footage *footage, double time_s)
{
  GArray *regions = ARRAY_OF (Region);
  Box frame = {0, 0, footage->capture->width, footage->capture->height};

  renderer_plan (renderer, footage->backdrop->width, footage->backdrop->height,
                 footage_scene_time_s (footage, time_s));
  for (EACH (GlassOutline, glass, renderer->glasses)) {
    g_autofree char *name = g_strjoin (".", glass->glass, glass->part, NULL);
    Outline outline = outline_scale (drawn_outline (glass), footage->zoom_x, footage->zoom_y);
    Region region = region_new (name, outline, footage_scale (footage));

    if (glass->presence == 0 || outline_short_side (outline) <= 0)
      continue;
    /* What covers the frame has no edge. */
    if (box_share_in (frame, outline_box (outline)) == 1 && outline.radius == 0)
      region.rim_from_px = region.lens_from_px = region.face_from_px = 0;
    /* A tab bar's lens follows its bar, and is only an indicator until it outgrows it. */
    if (regions->len > 0 && g_strcmp0 (glass->part, "lens") == 0 &&
        glass->rect.height < glass[-1].rect.height)
      g_array_index (regions, Region, regions->len - 1).indicator = outline;
    else
      g_array_append_val (regions, region);
  }
  return regions;
}

GArray *
regions_of_tracks (const GArray *tracks, double time_s, double scale)
{
  GArray *regions = ARRAY_OF (Region);

  for (guint i = 0; tracks && i < tracks->len; i++) {
    const Sighting *sighting = track_find (&g_array_index (tracks, Track, i), time_s);
    g_autofree char *name = g_strdup_printf ("found%u", i);

    if (sighting)
      APPEND (regions, region_new (name, sighting->outline, scale));
  }
  return regions;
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

static Tally
measure_run (const guint8 *a, const guint8 *b, int n_pixels)
{
  guint32 squares = 0; /* A row of GLASS_MAX_FRAME_PX fits. */
  guint8 maximum = 0;

  if (memcmp (a, b, 4 * (gsize) n_pixels) == 0)
    return (Tally){0, n_pixels};
  for (int i = 0; i < 4 * n_pixels; i++) {
    guint8 apart = MAX (a[i], b[i]) - MIN (a[i], b[i]);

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
  Label *labels = g_new0 (Label, width);

  for (int y = 0; y < capture->height; y++) {
    const guint8 *inked = ink ? ink + (gsize) y * width : NULL;
    gboolean is_plain = !inked || !memchr (inked, 1, width);

    for (int x = 0; x < width; x++)
      labels[x] = ZONE_OUTSIDE;
    for (guint i = 0; i < regions->len; i++)
      is_plain &=
          !label_region (labels, (Box){0, y, width, y + 1}, &g_array_index (regions, Region, i), i,
                         ink ? INK_MARGIN_PT * scale : NAN);
    for (int x = 0; inked && !is_plain && x < width; x++)
      labels[x] += inked[x] && ZONE_OF (labels[x]) != NO_ZONE ? ZONE_INK - ZONE_OF (labels[x]) : 0;
    for (int start = 0, end = is_plain ? width : 0; start < width; start = end) {
      int zone = ZONE_OF (labels[start]), owner = labels[start] >> ZONE_BITS;

      while (end < width && labels[end] == labels[start])
        end++;
      if (zone == NO_ZONE)
        continue;

      Tally run =
          measure_run (picture_at (capture, start, y), picture_at (render, start, y), end - start);

      add_run (tallies, zone, &run);
      if (owner > 0)
        add_run (g_array_index (regions, Region, owner - 1).tallies, zone, &run);
    }
  }
  g_free (labels);
}
