/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/regions.h"

#include "gl/pane.h"
#include "gl/samples.h"

static void
add_region (GlassGlRegions *regions, GlassGlRegion region)
{
  for (guint i = 0; i < regions->count;) {
    GlassGlRegion other = regions->of[i];

    if (glass_box_is_empty (glass_box_intersect (region.read, other.read))) {
      i++;
      continue;
    }
    region.read = glass_box_union (region.read, other.read);
    region.drawn = glass_box_union (region.drawn, other.drawn);
    regions->of[i] = regions->of[--regions->count];
    i = 0;
  }
  regions->of[regions->count++] = region;
  regions->bounds = glass_box_union (regions->bounds, region.read);
}

static void
add_pane (GlassGlRegions *regions, GlassGlPicture picture, const GlassPane *pane)
{
  const int margin_px = GLASS_GL_CHROMA_REACH_PX;
  GlassBox frame = {0, 0, picture.plan->width, picture.plan->height};
  GlassBox drawn = glass_gl_pane_extent (pane, picture);
  GlassBox read = glass_gl_picture_in_frame (
      picture, glass_box_union (drawn, glass_gl_face_reach (pane, picture)));

  if (!glass_box_is_empty (drawn))
    add_region (regions,
                (GlassGlRegion){
                    glass_box_intersect (glass_box_grow (read, margin_px, margin_px), frame),
                    glass_gl_picture_in_frame (picture, drawn),
                });
}

void
glass_gl_regions_find (GlassGlRegions *regions, const GlassPlan *plan, int n_fields)
{
  if (regions->capacity < n_fields * plan->panes->len) {
    regions->capacity = n_fields * plan->panes->len;
    regions->of = g_renew (GlassGlRegion, regions->of, regions->capacity);
  }
  regions->count = 0;
  regions->bounds = (GlassBox){0};
  for (GlassGlPicture picture = {plan, 0, n_fields}; picture.field < n_fields; picture.field++)
    for (guint i = 0; i < plan->panes->len; i++)
      add_pane (regions, picture, glass_gl_picture_pane (picture, i));
}
