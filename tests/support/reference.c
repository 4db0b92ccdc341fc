/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "reference.h"

#include "referencebackdrop.h"

/* With 1 for white. */
typedef struct {
  float of[3];
} Colour;

/* One pane while it is drawn. */
typedef struct {
  const GlassPane *pane;
  const GlassPlan *plan;
  Backdrop *backdrop;
} Drawing;

static float
luma (Colour colour)
{
  return glass_luma_weights[0] * colour.of[0] + glass_luma_weights[1] * colour.of[1] +
         glass_luma_weights[2] * colour.of[2];
}

static Colour
mix (Colour from, Colour to, float fraction)
{
  glass_lerp_floats (&from, &to, sizeof to, fraction);
  return from;
}

static Colour
times (Colour colour, float factor)
{
  return mix ((Colour){0}, colour, factor);
}

static Colour
held_below (Colour colour, float ceiling)
{
  for (int c = 0; c < 3; c++)
    colour.of[c] = CLAMP (colour.of[c], 0, ceiling);
  return colour;
}

static Colour
saturated (Colour colour)
{
  return held_below (colour, 1);
}

static Colour
plus (Colour colour, Colour more, float factor)
{
  for (int c = 0; c < 3; c++)
    colour.of[c] += factor * more.of[c];
  return colour;
}

/* What lies beyond black and white. */
static Colour
excess_of (Colour colour)
{
  return plus (colour, saturated (colour), -1);
}

/* Up to white. */
static Colour
lightened (Colour colour, float light)
{
  for (int c = 0; c < 3; c++)
    colour.of[c] = CLAMP (1, colour.of[c], colour.of[c] + light);
  return colour;
}

static Colour
toned (Colour colour, const GlassTone *tone)
{
  float y = luma (colour);

  for (int c = 0; c < 3; c++)
    colour.of[c] =
        tone->offset[c] + tone->gain * y + tone->bend * y * y +
        (tone->chroma + tone->chroma_slope * y + tone->chroma_bend * y * y) * (colour.of[c] - y);
  return colour;
}

static Colour
tinted (Colour colour, const GlassTint *tint)
{
  float y = luma (colour);

  for (int c = 0; c < 3; c++)
    colour.of[c] = (1 - tint->opacity) * colour.of[c] + tint->offset[c] + tint->gain[c] * y;
  return colour;
}

static float
ramp_at (GlassRamp ramp, float depth)
{
  return ramp.value *
         glass_saturate ((ramp.gone_px - depth) / MAX (ramp.gone_px - ramp.full_px, 1e-6f));
}

static Colour
read_level (const Drawing *drawing, Vector point, float level)
{
  Colour colour;

  backdrop_read (drawing->backdrop, point, level, colour.of);
  return colour;
}

static Colour
read_view (const Drawing *drawing, GlassBlurView view, Vector point, Outline outline)
{
  return read_level (drawing,
                     point + outline.toward * view.amount_px *
                                 glass_circle_law (outline.depth / view.band_px),
                     view.level);
}

static Vector
zoomed (const Drawing *drawing, Vector point)
{
  GlassRect bounds = glass_shape_bounds (&drawing->pane->shape, drawing->plan);
  Vector centre = bounds.x + bounds.width / 2 + I * (bounds.y + bounds.height / 2);

  return point + (centre - point) * drawing->pane->edge.zoom_pull;
}

static float
squeeze_at (const GlassEdge *edge, Outline outline)
{
  return 1 + edge->side_squeeze * powf (crealf (outline.toward), 4);
}

static float
shift_at (const GlassEdge *edge, Outline outline, float deeper_px)
{
  float squeeze = squeeze_at (edge, outline), depth = (outline.depth + deeper_px) * squeeze;
  float shift = glass_curve_at (&edge->shift, depth);

  if (edge->straight_fade_px > 0)
    shift = glass_lerp (shift, glass_curve_at (&edge->straight_shift, depth),
                        glass_smoothstep (0, edge->straight_fade_px, outline.past_arc));
  return shift / squeeze;
}

static Colour
read_for_lens (const Drawing *drawing, Vector point)
{
  Colour colour;

  backdrop_read_for_lens (drawing->backdrop, point, colour.of);
  return colour;
}

static Colour
through_lens (const Drawing *drawing, Vector point, Outline outline)
{
  const GlassEdge *edge = &drawing->pane->edge;
  float shift = shift_at (edge, outline, 0), unzoomed = 1 - edge->zoom_pull;
  float fringe = glass_curve_at (&edge->fringe, outline.depth * squeeze_at (edge, outline));
  float spread = edge->filtering * glass_lens_spread (fabsf (1 + shift_at (edge, outline, 0.5f) -
                                                             shift_at (edge, outline, -0.5f)));
  int n_taps = spread > 0 ? GLASS_LENS_TAPS : 1;
  Colour sum = {0}, seen = {0};

  for (int tap = 0; tap < n_taps; tap++)
    for (int c = 0; c < 3; c++) {
      float inward = shift + (1 - c) * fringe + spread * ((tap + 0.5f) / n_taps - 0.5f);

      if (c == 0 || fringe != 0)
        seen =
            read_for_lens (drawing, zoomed (drawing, point) - outline.toward * inward * unzoomed);
      sum.of[c] += seen.of[c] / n_taps;
    }
  return sum;
}

/* The lens, the wide blur and the outer lens. */
static Colour
seen_at (const Drawing *drawing, Vector point, Outline outline, float depth)
{
  const GlassFace *face = &drawing->pane->face;
  const GlassEdge *edge = &drawing->pane->edge;
  Colour colour = through_lens (drawing, point, outline);

  if (glass_face_has_wide (face)) {
    Colour wide = read_level (drawing, zoomed (drawing, point), face->wide_level);

    for (int c = 0; c < 3; c++)
      colour.of[c] =
          glass_lerp (colour.of[c], wide.of[c],
                      wide.of[c] > colour.of[c] ? face->wide_lighter : face->wide_darker);
  }
  if (ramp_at (edge->outer_weight, depth) > 0)
    colour = mix (colour, read_view (drawing, edge->outer, point, outline),
                  ramp_at (edge->outer_weight, depth));
  return colour;
}

/* The tone and the bleed. */
static Colour
face_at (const Drawing *drawing, Vector point, Outline outline, Colour seen)
{
  const GlassFace *face = &drawing->pane->face;
  Colour colour = toned (saturated (seen), &face->tone);

  if (glass_face_has_bleed (face)) {
    float y = glass_saturate (luma (colour));

    colour = mix (
        colour,
        toned (saturated (read_view (drawing, face->bleed, point, outline)), &face->bleed_tone),
        face->bleed_on_light * powf (y, 4) + face->bleed_on_dark * powf (1 - y, 4));
  }
  return colour;
}

static float
lobe (float along, float cosine)
{
  return glass_saturate ((along - cosine) / (1 - cosine));
}

/* `ramp` is the width of a pixel. */
static float
highlight_at (const GlassHighlight *light, Vector facing, float depth, float ramp, float coverage)
{
  float along = fabsf (light->axis_x * crealf (facing) + light->axis_y * cimagf (facing));
  float within = (light->line_px - depth) / ramp;

  if (light->strength == 0)
    return 0;

  float line = (1 - light->line_fall * glass_saturate (depth / light->line_px)) *
               glass_saturate (0.5f + MIN (within, GLASS_LINE_CUT * within)) *
               (lobe (along, light->line_cosine) + lobe (-along, light->line_cosine));
  float sheen = light->sheen_px > 0 ? glass_saturate (1 - depth / light->sheen_px) *
                                          lobe (along, light->sheen_cosine)
                                    : 0;

  return light->strength *
         MIN (coverage * line + glass_ease (coverage * sheen, light->sheen_ease), light->most);
}

static float
contour_at (const GlassContour *contour, float facing, float depth, float ramp)
{
  float covered = glass_saturate ((depth - contour->from_px) / ramp + 0.5f) *
                  glass_saturate ((contour->to_px - depth) / ramp + 0.5f);

  return glass_ease (covered * glass_lobe_at (&contour->lobe, facing), contour->ease);
}

static float
glow_at (GlassGlow glow, Vector point)
{
  if (glow.amount == 0)
    return 0;
  return glow.amount *
         glass_smoothstep (glow.radius_px, glow.radius_px / 2, cabsf (point - glow.x - I * glow.y));
}

static Colour
draw_pixel (const Drawing *drawing, Vector point, Colour video)
{
  const GlassTone excess_tone = glass_face_excess_tone (&drawing->pane->face);
  const float ceiling = drawing->plan->is_extended ? GLASS_EXTENDED_HIGHLIGHT : 1;
  const GlassPane *pane = drawing->pane;
  const GlassEdge *edge = &pane->edge;
  Outline outline = reference_outline (pane, point);

  /* A merged field is flatter than a distance; dividing by its slope keeps the lines thin. */
  float depth = outline.depth / MAX (cabsf (outline.normal), GLASS_MIN_SLOPE);
  float facing = glass_lobe_position (crealf (outline.facing), cimagf (outline.facing));
  Vector normal = unit (outline.normal);
  float ramp = glass_lerp (1, MAX (fabsf (crealf (normal)) + fabsf (cimagf (normal)), 1),
                           edge->diagonal_softness);
  float coverage = glass_saturate (depth / ramp + 0.5f);
  float contour = contour_at (&edge->contour, facing, depth, ramp);
  float dropped = reference_outline (pane, point - I * edge->drop_px).depth;
  float shadow = glass_curve_at (&edge->shadow, edge->drop_px - dropped) *
                 glass_lobe_at (&edge->shadow_lobe, facing);
  float unshaded =
      (1 - glass_curve_at (&edge->shade, edge->drop_px + dropped * squeeze_at (edge, outline))) *
      (1 + ramp_at (edge->lip, depth));
  float light = glass_curve_at (&edge->rim, depth) * glass_lobe_at (&edge->rim_lobe, facing);
  float fade = glass_curve_at (&edge->fade, depth);
  float shine = highlight_at (&edge->highlight, unit (outline.facing), depth, ramp, coverage);
  Colour frame = saturated (video), darker = toned (frame, &pane->face.tone);
  Colour seen = {0}, face = {0}, cast = {0}, colour;

  if (coverage > 0) {
    seen = seen_at (drawing, point, outline, depth);
    face = times (lightened (face_at (drawing, point, outline, seen), light), unshaded);
  }
  if (edge->cast.level > 0 && shadow > 0 && coverage < 1)
    cast = saturated (
        toned (saturated (read_view (drawing, edge->cast, point, outline)), &edge->cast_tone));
  for (int c = 0; c < 3; c++)
    darker.of[c] = CLAMP (darker.of[c], 0, frame.of[c]);
  colour = mix (frame, darker, contour * edge->contour.toning);
  colour = mix (mix (times (colour, 1 - edge->dim), cast, shadow), face, coverage);
  for (int c = 0; c < 3; c++)
    colour.of[c] *= 1 - contour * (edge->contour.darkening -
                                   edge->contour.sparing * glass_saturate (colour.of[c]));
  colour = saturated (colour);

  colour = mix (colour, tinted (colour, &pane->face.tint), coverage);
  colour = saturated (lightened (colour, coverage * glow_at (pane->glow, point)));
  colour = held_below (
      mix (colour, held_below (toned (colour, &edge->highlight.tone), ceiling), shine), ceiling);

  /* The frame's own excess stays as far as the frame itself is sure to. SDR can have some too. */
  float unshadowed = (1 - edge->dim) * (1 - shadow);
  float kept = (1 - coverage) * unshadowed * (1 - contour * edge->contour.toning) *
               (1 - contour * edge->contour.darkening) *
               (1 - coverage * glass_saturate (pane->face.tint.opacity)) *
               glass_saturate (1 - shine);

  colour = plus (colour, toned (excess_of (seen), &excess_tone), coverage);
  colour = plus (colour, video, edge->under * coverage);
  if (!drawing->plan->is_extended)
    colour = saturated (colour);
  return mix (plus (colour, excess_of (video), kept), times (video, unshadowed), fade);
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
                  glass_clips_coverage (&sprite->clips, crealf (point), cimagf (point)) *
                  image_at (sprite->image, i, j, c);
  for (int c = 0; c < 3; c++)
    pixel[c] = ink[c] + pixel[c] * (1 - ink[3] / 255);
}

static Picture *
backdrop_of (const GlassPane *pane, const GlassPlan *plan, const Picture *layer_input,
             const Picture *drawn, const GstVideoInfo *subsampled)
{
  g_autoptr (Picture) frame = picture_copy (drawn);

  if (subsampled && (pane->reads_output || !glass_box_is_empty (pane->overlap)))
    reference_round_trip (frame, subsampled);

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
draw_pane (const GlassPane *pane, const GlassPlan *plan, const Picture *layer_input, Picture *frame,
           const GstVideoInfo *subsampled)
{
  g_autoptr (Picture) seen = backdrop_of (pane, plan, layer_input, frame, subsampled);
  Drawing drawing = {pane, plan, backdrop_new (pane, plan, seen)};

  for (int y = 0; y < frame->height; y++)
    for (int x = 0; x < frame->width; x++) {
      Vector point = (x + 0.5f) * plan->pixel_aspect + I * (y + 0.5f);
      float *pixel = picture_at (frame, x, y);
      Colour before = {{pixel[0] / 255, pixel[1] / 255, pixel[2] / 255}};
      Colour after = draw_pixel (&drawing, point, before);
      float left = glass_clips_coverage (&pane->clips, crealf (point), cimagf (point));

      for (int c = 0; c < 3; c++)
        pixel[c] += 255 * left * (after.of[c] - before.of[c]);
      for (guint i = 0; i < pane->n_sprites; i++)
        draw_sprite_pixel (&g_array_index (plan->sprites, GlassSprite, pane->first_sprite + i),
                           plan, point, pixel);
    }
  backdrop_free (drawing.backdrop);
}

guint
reference_draw_layer (const GlassPlan *plan, guint first, const Picture *input, Picture *frame,
                      const GstVideoInfo *subsampled)
{
  const GlassPane *panes = (const GlassPane *) plan->panes->data;
  guint i = first;

  for (; i < plan->panes->len && panes[i].layer == panes[first].layer; i++)
    draw_pane (&panes[i], plan, input, frame, subsampled);
  return i;
}
