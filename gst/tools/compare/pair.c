/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "pair.h"

#include "bytes.h"
#include "rebuild.h"

/* The zones of one glass, from the bottom up. */
static const Zone layers[] = {ZONE_RIM, ZONE_LENS, ZONE_FACE, ZONE_INDICATOR};

Pair *
pair_new (const Footage *footage, GArray *regions, const Picture *backdrop)
{
  Picture *capture = picture_ref (source_picture (footage->capture));
  double scale = footage_scale (footage);
  Pair pair = {footage->capture->time_s,
               scale,
               capture,
               backdrop ? picture_resize (backdrop, capture->width, capture->height)
                        : rebuild_backdrop (capture, regions, scale),
               regions,
               footage->sketcher};

  return g_rc_box_dup (sizeof pair, &pair);
}

Pair *
pair_at (Footage *footage, const GArray *tracks, double time_s)
{
  footage_go_to (footage, time_s);
  return pair_new (footage, regions_of_tracks (tracks, time_s, footage_scale (footage)),
                   footage->backdrop_kind == BACKDROP_REBUILT ? NULL
                                                              : source_picture (footage->backdrop));
}

static void
clear (Pair *pair)
{
  picture_unref (pair->capture);
  picture_unref (pair->backdrop);
  g_clear_pointer (&pair->render, picture_unref);
  g_array_unref (pair->regions);
  g_free (pair->ink);
}

void
pair_unref (Pair *pair)
{
  g_rc_box_release_full (pair, (GDestroyNotify) clear);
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

/* Pixels of one row that are all of one zone, but for ink. `region` may be NULL. */
static void
measure_span (Pair *pair, Box span, Region *region, Zone zone)
{
  const guint8 *ink = pair->ink ? pair->ink + (gsize) span.y0 * pair->capture->width : NULL;

  for (int x = span.x0, end; x < span.x1; x = end) {
    const guint8 *other = ink ? memchr (ink + x, !ink[x], span.x1 - x) : NULL;
    Distance distance = {0};

    end = other ? other - ink : span.x1;
    bytes_compare (&distance, picture_at (pair->capture, x, span.y0),
                   picture_at (pair->render, x, span.y0), 4 * (end - x));

    Tally run = {distance.squares, end - x, distance.largest};

    add_run (pair->tallies, ink && ink[x] ? ZONE_INK : zone, &run);
    if (region)
      add_run (region->tallies, ink && ink[x] ? ZONE_INK : zone, &run);
  }
}

/* The pixels of row `y` that are of this zone, or of one that lies on it. */
static Box
zone_span (const Pair *pair, const Region *region, Zone zone, int y)
{
  Box span = outline_span (&region->outline, y,
                           zone == ZONE_RIM    ? region->rim_from_px
                           : zone == ZONE_FACE ? region->face_from_px
                                               : region->lens_from_px);

  if (zone != ZONE_INDICATOR)
    return span;
  return pair->ink && region->indicator.width > 0
             ? glass_box_intersect (
                   span, outline_span (&region->indicator, y, -INK_MARGIN_PT * pair->scale))
             : NO_BOX;
}

/* Zones lie on one another as layers, region after region. The top one of the first `n_layers` that
 * reaches into the span takes its part, and leaves what is on either side to those below. */
static void
measure_layers (Pair *pair, Box span, guint n_layers)
{
  while (n_layers-- > 0 && span.x0 < span.x1) {
    Region *region = &g_array_index (pair->regions, Region, n_layers / G_N_ELEMENTS (layers));
    Zone zone = layers[n_layers % G_N_ELEMENTS (layers)];
    Box own = glass_box_intersect (zone_span (pair, region, zone, span.y0), span);

    if (glass_box_is_empty (own))
      continue;
    if (region->flaw == FLAW_NONE)
      measure_span (pair, own, region, zone);
    measure_layers (pair, (Box){span.x0, span.y0, own.x0, span.y1}, n_layers);
    span.x0 = own.x1;
  }
  measure_span (pair, span, NULL, ZONE_OUTSIDE);
}

void
pair_measure (Pair *pair)
{
  for (int y = 0; y < pair->capture->height; y++)
    measure_layers (pair, (Box){0, y, pair->capture->width, y + 1},
                    pair->regions->len * G_N_ELEMENTS (layers));
}
