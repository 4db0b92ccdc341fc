/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "model/plan.h"

#include <stdatomic.h>

void
glass_plan_init (GlassPlan *plan)
{
  *plan = (GlassPlan){
      .pixel_aspect = 1,
      .panes = g_array_new (FALSE, TRUE, sizeof (GlassPane)),
      .sprites = g_array_new (FALSE, TRUE, sizeof (GlassSprite)),
  };
}

void
glass_plan_clear (GlassPlan *plan)
{
  g_clear_pointer (&plan->panes, g_array_unref);
  g_clear_pointer (&plan->sprites, g_array_unref);
}

void
glass_probed_find_luma (GlassProbed *probed)
{
  for (int i = 0; i < GLASS_PROBE_POINTS; i++)
    probed->luma[i] = glass_dot (glass_luma_weights, probed->colour[0][i], probed->colour[1][i],
                                 probed->colour[2][i]);
}

GlassBox
glass_rect_box (GlassRect rect, const GlassPlan *plan)
{
  float width = plan->width, height = plan->height;

  return (GlassBox){
      floorf (CLAMP (rect.x / plan->pixel_aspect, 0, width)),
      floorf (CLAMP (rect.y, 0, height)),
      ceilf (CLAMP ((rect.x + rect.width) / plan->pixel_aspect, 0, width)),
      ceilf (CLAMP (rect.y + rect.height, 0, height)),
  };
}

GlassRect
glass_shape_bounds (const GlassShape *shape, const GlassPlan *plan)
{
  if (shape->sdf)
    return shape->sdf_rect;
  if (shape->n_members == 0)
    return (GlassRect){0, 0, plan->width * plan->pixel_aspect, plan->height};

  GlassRect bounds = shape->members[0].rect;
  float bulge_px = 0;

  for (int i = 1; i < shape->n_members; i++) {
    float room_px = shape->merge_px - bulge_px;

    bounds = glass_rect_union (bounds, shape->members[i].rect);
    bulge_px += shape->merge_px > 0 ? room_px * room_px / (4 * shape->merge_px) : 0;
  }
  return glass_rect_grow (bounds, bulge_px, bulge_px);
}

/* `shadow_px` is the extent of a shadow's curve. */
static GlassBox
box_with_shadow (const GlassPane *pane, const GlassPlan *plan, float shadow_px)
{
  const GlassEdge *edge = &pane->edge;
  float line_px = MAX (0, -edge->contour.from_px);
  float below_px = MAX (line_px, shadow_px);
  float above_px = MAX (line_px, shadow_px - 2 * edge->drop_px);
  /* The edge's ramp is a square px wide, which is more than a narrow column. */
  float beside_px = MAX (line_px, shadow_px - edge->drop_px) + MAX (1 - plan->pixel_aspect, 0) / 2;
  GlassRect rect = glass_rect_grow (glass_shape_bounds (&pane->shape, plan), beside_px, 0);

  rect.y -= above_px;
  rect.height += above_px + below_px;
  return glass_rect_box (rect, plan);
}

GlassBox
glass_pane_box (const GlassPane *pane, const GlassPlan *plan)
{
  return box_with_shadow (pane, plan, pane->edge.shadow.extent_px);
}

GlassBox
glass_pane_body_box (const GlassPane *pane, const GlassPlan *plan)
{
  return box_with_shadow (pane, plan, 0);
}

GlassBox
glass_sprite_box (const GlassSprite *sprite, const GlassPlan *plan)
{
  /* Bilinear reading spreads the image by half of one of its pixels. */
  GlassRect spread = glass_rect_grow (sprite->rect, sprite->rect.width / sprite->image->width / 2,
                                      sprite->rect.height / sprite->image->height / 2);

  return glass_rect_box (glass_clips_bound (&sprite->clips, spread), plan);
}

static guint64
next_id (void)
{
  static atomic_uint_fast64_t last_id;

  return ++last_id;
}

GlassImage *
glass_image_new (int width, int height)
{
  gsize n_bytes = (gsize) width * height * 4;
  GlassImage *image =
      g_atomic_rc_box_alloc (sizeof *image + n_bytes + height * sizeof *image->spans);

  *image = (GlassImage){next_id (), width, height, (gpointer) (image->pixels + n_bytes)};
  for (int y = 0; y < height; y++)
    image->spans[y] = (struct GlassSpan){0, width};
  return image;
}

GlassImage *
glass_image_find_spans (GlassImage *image)
{
  for (int y = 0; y < image->height; y++) {
    const guint8 *alpha = image->pixels + 4 * (gsize) y * image->width + 3;
    int from = 0, to = image->width;

    while (from < to && !alpha[4 * from])
      from++;
    while (to > from && !alpha[4 * (to - 1)])
      to--;
    image->spans[y] = (struct GlassSpan){from, from < to ? to : 0};
  }
  return image;
}

GlassSdf *
glass_sdf_new (int width, int height)
{
  GlassSdf *sdf =
      g_atomic_rc_box_alloc (sizeof *sdf + (gsize) width * height * sizeof sdf->points[0]);

  *sdf = (GlassSdf){next_id (), width, height};
  return sdf;
}
