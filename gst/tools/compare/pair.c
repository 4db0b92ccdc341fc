/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "pair.h"

#include "rebuild.h"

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
