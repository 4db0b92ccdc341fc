/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/regions.h"

#include "gl/face.h"
#include "gl/samples.h"

/* Joins it with each region that it overlaps, until none do. */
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

void
glass_gl_regions_find (GlassGlRegions *regions, const GArray *faces)
{
  const int margin_px = GLASS_GL_CHROMA_REACH_PX;

  if (regions->capacity < faces->len) {
    regions->capacity = faces->len;
    regions->of = g_renew (GlassGlRegion, regions->of, regions->capacity);
  }
  regions->count = 0;
  regions->bounds = (GlassBox){0};
  for (guint i = 0; i < faces->len; i++) {
    const GlassGlFace *face = &g_array_index (faces, GlassGlFace, i);
    GlassBox frame = {0, 0, face->picture.plan->width, face->picture.plan->height};
    GlassBox read =
        glass_gl_picture_in_frame (face->picture, glass_box_union (face->extent, face->reach));

    read = glass_box_intersect (glass_box_grow (read, margin_px, margin_px), frame);
    if (!glass_box_is_empty (face->extent))
      add_region (regions,
                  (GlassGlRegion){read, glass_gl_picture_in_frame (face->picture, face->extent)});
  }
}
