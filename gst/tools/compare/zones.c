/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "zones.h"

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
