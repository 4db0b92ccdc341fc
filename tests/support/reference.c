/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "reference.h"

#include <complex.h>

typedef float complex Vector;

/* What a point knows of the outline. */
typedef struct {
  float depth;    /* Positive inside. */
  Vector normal;  /* Outward; for the light. */
  Vector toward;  /* Outward; for the lens. */
  float past_arc; /* How far along a straight run. */
} Outline;

static Vector
unit (Vector v)
{
  return v / (cabsf (v) + 1e-9f);
}

/* The outward normal of a box with round corners, in the quadrant where both axes are positive.
 * `q` is measured from the centre of the corner's arc. */
static Vector
box_normal (Vector q)
{
  if (crealf (q) > 0 && cimagf (q) > 0)
    return unit (q);
  return crealf (q) > cimagf (q) ? 1 : I;
}

static Outline
member_outline (const GlassMember *member, float roundness, Vector point)
{
  Vector half = (member->rect.width + I * member->rect.height) / 2;
  Vector p = point - (member->rect.x + I * member->rect.y) - half;
  Vector folded = fabsf (crealf (p)) + I * fabsf (cimagf (p));
  Vector q = folded - half + member->corner_px * (1 + I);
  float qx = crealf (q), qy = cimagf (q), from_centre = hypotf (MAX (qx, 0), MAX (qy, 0));
  float depth = member->corner_px - from_centre - MIN (MAX (qx, qy), 0);
  Vector normal = box_normal (q);

  if (member->corner_px > member->radius_px) {
    float s = powf (2 * crealf (normal) * cimagf (normal), 2);

    depth += (G_SQRT2 - 1) * (member->corner_px - member->radius_px) * s *
             (1 - GLASS_CORNER_PINCH * (1 - s)) * MIN (from_centre / member->corner_px, 1);
  }
  if (glass_member_dip_px (member) > 0) {
    float along = (crealf (half) > cimagf (half) ? qx : qy) - member->corner_px + member->radius_px;
    float t = CLAMP (along / member->lead_px, -1, 1);

    depth -= glass_member_dip_px (member) * (1 - fabsf (t)) *
             (1 + GLASS_LEAD_BULGE * MAX (t, 0) * (1 - t) * (1 - t)) *
             glass_saturate (1 - depth / (GLASS_LEAD_DEPTH * member->lead_px));
  }

  Vector ray = unit (crealf (folded) / crealf (half) + I * cimagf (folded) / cimagf (half));
  Vector turned = box_normal (folded - half + member->turn_px * (1 + I));
  Vector toward = unit ((1 - roundness) * turned + roundness * ray);
  float sign_x = copysignf (1, crealf (p)), sign_y = copysignf (1, cimagf (p));

  return (Outline){depth, sign_x * crealf (normal) + I * sign_y * cimagf (normal),
                   sign_x * crealf (toward) + I * sign_y * cimagf (toward), MAX (-MIN (qx, qy), 0)};
}

/* The share of the second of two shapes in a polynomial smooth minimum. */
static float
merge_fraction (float first_depth, float second_depth, float k)
{
  return glass_saturate (0.5f + 0.5f * (second_depth - first_depth) / MAX (k, 1e-3f));
}

static Outline
merge (Outline a, Outline b, const GlassShape *shape)
{
  float fraction = merge_fraction (a.depth, b.depth, shape->merge_px);
  float turn = merge_fraction (a.depth, b.depth, shape->turn_merge_px);

  return (Outline){
      glass_lerp (a.depth, b.depth, fraction) + shape->merge_px * fraction * (1 - fraction),
      a.normal + (b.normal - a.normal) * fraction,
      a.toward + (b.toward - a.toward) * turn,
      glass_lerp (a.past_arc, b.past_arc, turn),
  };
}

static Outline
sdf_outline (const GlassSdf *sdf, GlassRect rect, Vector point)
{
  float zoom = rect.width / sdf->width;
  float x = (crealf (point) - rect.x) / zoom - 0.5f, y = (cimagf (point) - rect.y) / zoom - 0.5f;
  float beyond = hypotf (x - CLAMP (x, 0, sdf->width - 1), y - CLAMP (y, 0, sdf->height - 1));
  Outline outline = {.depth = -beyond * zoom};

  for (int j = floorf (y); j <= floorf (y) + 1; j++)
    for (int i = floorf (x); i <= floorf (x) + 1; i++) {
      float weight = (1 - fabsf (x - i)) * (1 - fabsf (y - j));
      struct GlassSdfPoint at =
          sdf->points[CLAMP (j, 0, sdf->height - 1) * sdf->width + CLAMP (i, 0, sdf->width - 1)];

      outline.depth += weight * at.depth * zoom;
      outline.toward += weight * (at.toward_x + I * at.toward_y);
    }
  outline.normal = unit (outline.toward);
  return outline;
}

static Outline
outline_at (const GlassPane *pane, Vector point)
{
  const GlassShape *shape = &pane->shape;

  if (shape->sdf)
    return sdf_outline (shape->sdf, shape->sdf_rect, point);
  if (shape->n_members == 0)
    return (Outline){.depth = 1e9f, .normal = I};

  Outline outline = member_outline (&shape->members[0], pane->edge.roundness, point);

  for (int i = 1; i < shape->n_members; i++)
    outline =
        merge (outline, member_outline (&shape->members[i], pane->edge.roundness, point), shape);
  return outline;
}

static Picture *
blur (const Picture *picture, const GlassPlan *plan, float sigma_x_px, float sigma_y_px)
{
  return picture_blur (picture, sigma_x_px / plan->pixel_aspect, sigma_y_px);
}

/* The face at every pixel, from 0 to 1. */
static Picture *
make_face (const GlassFace *face, const Picture *backdrop, const GlassPlan *plan)
{
  gboolean has_line = face->line_sigma_x_px > 0 || face->line_sigma_y_px > 0;
  g_autoptr (Picture) wide = blur (backdrop, plan, face->wide_sigma_px, face->wide_sigma_px);
  g_autoptr (Picture) fine = blur (backdrop, plan, face->fine_sigma_px, face->fine_sigma_px);
  g_autoptr (Picture) line =
      has_line ? blur (backdrop, plan, face->line_sigma_x_px, face->line_sigma_y_px)
               : picture_copy (wide);
  Picture *toned = picture_new (backdrop->width, backdrop->height);
  const GlassTone *tone = &face->tone;

  for (int i = 0; i < backdrop->width * backdrop->height; i++) {
    float mix[3], y = 0;

    for (int c = 0; c < 3; c++) {
      float detail = fine->levels[i][c] - line->levels[i][c];
      float level = wide->levels[i][c] + face->detail * detail + face->contrast * fabsf (detail);

      mix[c] = glass_saturate (level / 255);
      y += glass_luma_weights[c] * mix[c];
    }
    for (int c = 0; c < 3; c++)
      toned->levels[i][c] =
          glass_saturate (tone->offset[c] + tone->gain[c] * y + tone->bend[c] * y * y +
                          (tone->chroma[c] + tone->chroma_slope[c] * y) * (mix[c] - y));
  }
  return toned;
}

static void
add_highlight (float colour[3], GlassHighlight highlight, float weight)
{
  float y = 0;

  for (int c = 0; c < 3; c++)
    y += glass_luma_weights[c] * colour[c];
  for (int c = 0; c < 3; c++) {
    float lit =
        colour[c] + highlight.offset + highlight.gain * y + highlight.chroma * (colour[c] - y);

    colour[c] = glass_saturate (glass_lerp (colour[c], glass_saturate (lit), weight));
  }
}

static void
draw_pixel (const GlassPane *pane, const GlassPlan *plan, const Picture *face, Vector point,
            float pixel[3])
{
  const GlassEdge *edge = &pane->edge;
  Outline outline = outline_at (pane, point);

  float squeeze = 1 + edge->side_squeeze * powf (crealf (outline.toward), 4);
  float lens_depth = outline.depth * squeeze;
  float shift = glass_curve_at (&edge->shift, lens_depth);
  float fringe = glass_curve_at (&edge->fringe, lens_depth);

  if (edge->straight_fade_px > 0)
    shift = glass_lerp (shift, glass_curve_at (&edge->straight_shift, lens_depth),
                        glass_smoothstep (0, edge->straight_fade_px, outline.past_arc));

  /* A merged field is flatter than a distance; dividing by its slope keeps the lines thin. */
  float depth = outline.depth / MAX (cabsf (outline.normal), GLASS_MIN_SLOPE);
  float facing = glass_lobe_position (crealf (outline.normal), cimagf (outline.normal));
  Vector normal = unit (outline.normal);
  float ramp = glass_lerp (1, MAX (fabsf (crealf (normal)) + fabsf (cimagf (normal)), 1),
                           edge->diagonal_softness);
  float coverage = glass_saturate (depth / ramp + 0.5f) * (1 - glass_curve_at (&edge->fade, depth));
  float past_line = depth - edge->contour_depth_px;
  float on_line = glass_saturate ((past_line + edge->contour_width_px / 2) / ramp + 0.5f) -
                  glass_saturate ((past_line - edge->contour_width_px / 2) / ramp + 0.5f);
  float contour = on_line * glass_lobe_at (&edge->contour_lobe, facing);
  float dropped = outline_at (pane, point - I * edge->drop_px).depth;
  float shadow = glass_curve_at (&edge->shadow, edge->drop_px - dropped) *
                 glass_lobe_at (&edge->shadow_lobe, facing);
  float shade = glass_curve_at (&edge->shade, edge->drop_px + dropped * squeeze);
  Vector slanted = outline.normal * (1 + I * edge->rim_slant);
  float lit =
      glass_lobe_at (&edge->rim_lobe, glass_lobe_position (crealf (slanted), cimagf (slanted)));
  float light = glass_curve_at (&edge->rim, depth) * lit;
  float highlight = glass_curve_at (&edge->highlight, depth) * lit;
  float spread = 1 + (1 - coverage) * glass_saturate (-edge->highlight_colour.gain * highlight);

  coverage *= spread;
  highlight /= spread;

  if (pane->glow.amount > 0)
    light += pane->glow.amount * glass_smoothstep (pane->glow.radius_px, pane->glow.radius_px / 2,
                                                   cabsf (point - pane->glow.x - I * pane->glow.y));

  float colour[3];

  for (int c = 0; c < 3; c++) {
    Vector source = point - outline.toward * (shift / squeeze + (1 - c) * fringe);
    float seen = picture_sample (face, crealf (source) / plan->pixel_aspect - 0.5f,
                                 cimagf (source) - 0.5f, c);

    colour[c] = MIN (seen + light, 1);
  }
  add_highlight (colour, edge->highlight_colour, highlight);

  for (int c = 0; c < 3; c++) {
    float inside = 255 * colour[c] * (1 - shade) + edge->under * pixel[c];
    float outside = pixel[c] * (1 - shadow) * (1 - edge->dim);

    inside *= 1 - contour * (1 - edge->contour_hidden);
    outside *= 1 - contour;
    pixel[c] = MIN (glass_lerp (outside, inside, coverage), MAX (pixel[c], 255));
  }
}

static float
image_at (const GlassImage *image, int x, int y, int channel)
{
  if (x < 0 || y < 0 || x >= image->width || y >= image->height)
    return 0;
  return image->pixels[(y * image->width + x) * 4 + channel];
}

static void
draw_sprite_pixel (const GlassSprite *sprite, const GlassPlan *plan, Vector point, float pixel[3])
{
  float x = (crealf (point) - sprite->rect.x) / sprite->rect.width * sprite->image->width - 0.5f;
  float y = (cimagf (point) - sprite->rect.y) / sprite->rect.height * sprite->image->height - 0.5f;
  float ink[4] = {0};

  for (int j = floorf (y); j <= floorf (y) + 1; j++)
    for (int i = floorf (x); i <= floorf (x) + 1; i++)
      for (int c = 0; c < 4; c++)
        ink[c] += (1 - fabsf (x - i)) * (1 - fabsf (y - j)) * sprite->opacity *
                  glass_sprite_coverage (sprite, crealf (point), cimagf (point)) *
                  image_at (sprite->image, i, j, c);
  for (int c = 0; c < 3; c++)
    pixel[c] = ink[c] + pixel[c] * (1 - ink[3] / 255);
}

static Picture *
backdrop_of (const GlassPane *pane, const GlassPlan *plan, const Picture *layer_input,
             const Picture *frame)
{
  Picture *backdrop = picture_copy (pane->reads_output ? frame : layer_input);

  for (int y = pane->overlap.y0; y < MIN (pane->overlap.y1, frame->height); y++)
    for (int x = pane->overlap.x0; x < MIN (pane->overlap.x1, frame->width); x++)
      memcpy (picture_at (backdrop, x, y), picture_at (frame, x, y), sizeof frame->levels[0]);
  for (int i = 0; pane->wallpaper && i < frame->width * frame->height; i++)
    for (int c = 0; c < 3; c++)
      backdrop->levels[i][c] = pane->wallpaper->pixels[4 * i + c];
  return backdrop;
}

static void
draw_pane (const GlassPane *pane, const GlassPlan *plan, const Picture *layer_input, Picture *frame)
{
  g_autoptr (Picture) backdrop = backdrop_of (pane, plan, layer_input, frame);
  g_autoptr (Picture) face = make_face (&pane->face, backdrop, plan);

  for (int y = 0; y < frame->height; y++)
    for (int x = 0; x < frame->width; x++) {
      Vector point = (x + 0.5f) * plan->pixel_aspect + I * (y + 0.5f);

      draw_pixel (pane, plan, face, point, picture_at (frame, x, y));
      for (guint i = 0; i < pane->n_sprites; i++)
        draw_sprite_pixel (&g_array_index (plan->sprites, GlassSprite, pane->first_sprite + i),
                           plan, point, picture_at (frame, x, y));
    }
}

guint
reference_draw_layer (const GlassPlan *plan, guint first, const Picture *input, Picture *frame)
{
  const GlassPane *panes = (const GlassPane *) plan->panes->data;
  guint i = first;

  for (; i < plan->panes->len && panes[i].layer == panes[first].layer; i++)
    draw_pane (&panes[i], plan, input, frame);
  return i;
}

void
reference_draw (const GlassPlan *plan, Picture *frame)
{
  for (guint i = 0; i < plan->panes->len;) {
    g_autoptr (Picture) input = picture_copy (frame);

    i = reference_draw_layer (plan, i, input, frame);
  }
}
