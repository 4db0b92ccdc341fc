/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "model/recolour.h"

typedef struct GlassRecoloured Result;

typedef struct {
  const GlassColourSpace *space;
  GlassRecolouring recolouring;
  Result *result;
} Job;

void
glass_recolourer_clear (GlassRecolourer *recolourer)
{
  for (int i = 0; i < GLASS_N_RECOLOURINGS; i++) {
    glass_plan_clear (&recolourer->results[i].plan);
    g_clear_pointer (&recolourer->results[i].images, g_hash_table_unref);
    g_clear_pointer (&recolourer->results[i].old_images, g_hash_table_unref);
  }
}

/* HDR's base band has sRGB's primaries and another curve. SDR video has other primaries, and its
 * curve is taken as sRGB's, as on BT.709 video, so that a grey is the same on both. */
static void
convert_colour (const GlassColourSpace *space, float rgb[3])
{
  float light[3];

  for (int c = 0; c < 3; c++)
    light[c] =
        gst_video_transfer_function_decode (GST_VIDEO_TRANSFER_SRGB, glass_saturate (rgb[c]));
  for (int c = 0; c < 3; c++)
    rgb[c] =
        space->transfer != GLASS_TRANSFER_SDR
            ? powf (light[c], 1 / GLASS_SDR_GAMMA)
            : gst_video_transfer_function_encode (
                  GST_VIDEO_TRANSFER_SRGB,
                  glass_saturate (glass_dot (space->from_709[c], light[0], light[1], light[2])));
}

static void
convert_pixel (const GlassColourSpace *space, guint8 *out, const guint8 *in)
{
  float alpha = in[3], rgb[3] = {in[0] / alpha, in[1] / alpha, in[2] / alpha};

  convert_colour (space, rgb);
  for (int c = 0; c < 3; c++)
    out[c] = lrintf (rgb[c] * alpha);
}

/* Outside the picture, an image is black: it only hides what is behind it. */
static GlassImage *
convert_image (const Job *job, const GlassImage *source)
{
  GlassImage *image = glass_image_new (source->width, source->height);

  for (gsize i = 0; i < (gsize) image->width * image->height * 4; i += 4) {
    const guint8 *in = source->pixels + i;
    guint8 *out = image->pixels + i;

    out[3] = in[3];
    if (job->recolouring != GLASS_RECOLOUR_PICTURE || in[3] == 0)
      memset (out, 0, 3);
    else if (i > 0 && memcmp (in, in - 4, 4) == 0)
      memcpy (out, out - 4, 3);
    else
      convert_pixel (job->space, out, in);
  }
  return image;
}

static const GlassImage *
find_image (const Job *job, const GlassImage *source)
{
  Result *result = job->result;
  gpointer id, image = g_hash_table_lookup (result->images, &source->id);

  if (image)
    return image;
  if (!g_hash_table_steal_extended (result->old_images, &source->id, &id, &image)) {
    id = g_memdup2 (&source->id, sizeof source->id);
    image = convert_image (job, source);
  }
  g_hash_table_insert (result->images, id, image);
  return image;
}

static gboolean
is_coloured (const float offset[3])
{
  return offset[1] != offset[0] || offset[2] != offset[0];
}

/* Converts the colours that the tint gives to a face that is darker than usual and one that is
 * lighter, and fits it to them. */
static void
convert_tint (const GlassColourSpace *space, GlassTint *tint, const GlassTone *tone)
{
  const float middle = tone->offset[1] + tone->gain / 2 + tone->bend / 4;
  const float greys[2] = {middle - 0.15f, middle + 0.15f};
  float colours[2][3];

  for (int i = 0; i < 2; i++) {
    for (int c = 0; c < 3; c++)
      colours[i][c] = tint->offset[c] + (1 - tint->opacity + tint->gain[c]) * greys[i];
    convert_colour (space, colours[i]);
  }
  for (int c = 0; c < 3; c++) {
    float slope = (colours[1][c] - colours[0][c]) / (greys[1] - greys[0]);

    tint->offset[c] = colours[0][c] - slope * greys[0];
    tint->gain[c] = slope - (1 - tint->opacity);
  }
}

/* Light beyond white goes on at the tone's slope there, which falls to its square at the top of
 * the band. So clear glass keeps a highlight, and frosted glass rolls it off. Authored. */
static GlassTone
excess_tone (const GlassTone *tone)
{
  float slope = glass_saturate (tone->gain + 2 * tone->bend), bend = slope * (slope - 1) / 2;

  return (GlassTone){.gain = slope, .bend = bend, .chroma = slope, .chroma_slope = bend};
}

static void
recolour_pane (const Job *job, GlassPane *pane)
{
  GlassFace *face = &pane->face;
  GlassEdge *edge = &pane->edge;

  /* On HDR video, the base band is in the material's own colours already. */
  if (job->recolouring == GLASS_RECOLOUR_PICTURE && job->space->transfer == GLASS_TRANSFER_SDR) {
    /* Only a fill has a tone with a colour, and that shows nothing of the backdrop. */
    if (is_coloured (face->tone.offset))
      convert_colour (job->space, face->tone.offset);
    if (is_coloured (face->tint.offset))
      convert_tint (job->space, &face->tint, &face->tone);
    if (pane->wallpaper)
      pane->wallpaper = find_image (job, pane->wallpaper);
  }
  if (job->recolouring == GLASS_RECOLOUR_PICTURE)
    return;

  edge->rim = (GlassCurve){0};
  edge->highlight = (GlassHighlight){0};
  edge->cast = (GlassBlurView){0};
  edge->contour.sparing = 0;
  pane->glow = (GlassGlow){0};
  face->tone = excess_tone (&face->tone);
  face->bleed_on_light = face->bleed_on_dark = 0;
  face->tint = (GlassTint){.opacity = face->tint.opacity};
  if (pane->wallpaper || job->recolouring == GLASS_RECOLOUR_KEEP) {
    *face = (GlassFace){0};
    edge->outer_weight = (GlassRamp){0};
  }
  if (job->recolouring == GLASS_RECOLOUR_KEEP)
    edge->under = 0;
  pane->wallpaper = NULL;
}

static GArray *
refill (GArray *array, const GArray *from)
{
  return g_array_append_vals (g_array_set_size (array, 0), from->data, from->len);
}

static GHashTable *
new_image_table (void)
{
  return g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, g_atomic_rc_box_release);
}

static void
recolour_plan (const Job *job, const GlassPlan *plan)
{
  Result *result = job->result;
  GlassPlan copy = *plan;
  GHashTable *last_images = result->images;

  copy.panes = refill (result->plan.panes, plan->panes);
  copy.sprites = refill (result->plan.sprites, plan->sprites);
  result->plan = copy;
  result->images = result->old_images;
  result->old_images = last_images;
  for (guint i = 0; i < copy.panes->len; i++)
    recolour_pane (job, &g_array_index (copy.panes, GlassPane, i));
  for (guint i = 0; i < copy.sprites->len; i++) {
    GlassSprite *sprite = &g_array_index (copy.sprites, GlassSprite, i);

    sprite->image = find_image (job, sprite->image);
  }
  g_hash_table_remove_all (result->old_images);
}

const GlassPlan *
glass_recolour (GlassRecolourer *recolourer, const GlassPlan *plan,
                const GstVideoColorimetry *colorimetry, GlassRecolouring recolouring)
{
  Result *result = &recolourer->results[recolouring];

  if (plan->panes->len == 0 ||
      !(glass_colorimetry_is_hdr (colorimetry) || glass_colorimetry_is_wide (colorimetry)))
    return plan;
  if (!gst_video_colorimetry_is_equal (colorimetry, &recolourer->colorimetry)) {
    glass_recolourer_clear (recolourer);
    recolourer->colorimetry = *colorimetry;
    recolourer->space = glass_colour_space (colorimetry);
  }
  if (!result->images) {
    glass_plan_init (&result->plan);
    result->images = new_image_table ();
    result->old_images = new_image_table ();
  }
  recolour_plan (&(Job){&recolourer->space, recolouring, result}, plan);
  return &result->plan;
}
