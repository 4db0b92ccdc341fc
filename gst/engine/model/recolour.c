/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "model/recolour.h"

void
glass_recolourer_clear (GlassRecolourer *recolourer)
{
  glass_plan_clear (&recolourer->plan);
  g_clear_pointer (&recolourer->images, g_hash_table_unref);
  g_clear_pointer (&recolourer->old_images, g_hash_table_unref);
}

/* Extended-range signal has sRGB's primaries and another curve. SDR video has other primaries, and
 * its curve is taken as sRGB's, as on BT.709 video, so that a grey is the same on both. */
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

static GlassImage *
convert_image (const GlassColourSpace *space, const GlassImage *source)
{
  GlassImage *image = glass_image_new (source->width, source->height);

  for (gsize i = 0; i < (gsize) image->width * image->height * 4; i += 4) {
    const guint8 *in = source->pixels + i;
    guint8 *out = image->pixels + i;

    out[3] = in[3];
    if (in[3] == 0)
      memset (out, 0, 3);
    else if (i > 0 && memcmp (in, in - 4, 4) == 0)
      memcpy (out, out - 4, 3);
    else
      convert_pixel (space, out, in);
  }
  return image;
}

static const GlassImage *
find_image (GlassRecolourer *recolourer, const GlassImage *source)
{
  gpointer id, image = g_hash_table_lookup (recolourer->images, &source->id);

  if (image)
    return image;
  if (!g_hash_table_steal_extended (recolourer->old_images, &source->id, &id, &image)) {
    id = g_memdup2 (&source->id, sizeof source->id);
    image = convert_image (&recolourer->space, source);
  }
  g_hash_table_insert (recolourer->images, id, image);
  return image;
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

/* For SDR video. Extended-range signal is in the material's own colours already. */
static void
recolour_pane (GlassRecolourer *recolourer, GlassPane *pane)
{
  GlassFace *face = &pane->face;

  /* Only a fill has a tone with a colour, and that shows nothing of the backdrop. */
  if (!glass_offset_is_grey (face->tone.offset))
    convert_colour (&recolourer->space, face->tone.offset);
  if (!glass_offset_is_grey (face->tint.offset))
    convert_tint (&recolourer->space, &face->tint, &face->tone);
  if (pane->wallpaper)
    pane->wallpaper = find_image (recolourer, pane->wallpaper);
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
recolour_plan (GlassRecolourer *recolourer, const GlassPlan *plan)
{
  GlassPlan copy = *plan;
  GHashTable *last_images = recolourer->images;

  copy.is_extended = recolourer->space.transfer != GLASS_TRANSFER_SDR;
  copy.panes = refill (recolourer->plan.panes, plan->panes);
  copy.sprites = refill (recolourer->plan.sprites, plan->sprites);
  recolourer->plan = copy;
  recolourer->images = recolourer->old_images;
  recolourer->old_images = last_images;
  for (guint i = 0; i < copy.panes->len && !copy.is_extended; i++)
    recolour_pane (recolourer, &g_array_index (copy.panes, GlassPane, i));
  for (guint i = 0; i < copy.sprites->len; i++) {
    GlassSprite *sprite = &g_array_index (copy.sprites, GlassSprite, i);

    sprite->image = find_image (recolourer, sprite->image);
  }
  g_hash_table_remove_all (recolourer->old_images);
}

const GlassPlan *
glass_recolour (GlassRecolourer *recolourer, const GlassPlan *plan,
                const GstVideoColorimetry *colorimetry)
{
  if (plan->panes->len == 0 ||
      !(glass_colorimetry_is_hdr (colorimetry) || glass_colorimetry_is_wide (colorimetry)))
    return plan;
  if (!recolourer->images ||
      !gst_video_colorimetry_is_equal (colorimetry, &recolourer->colorimetry)) {
    glass_recolourer_clear (recolourer);
    *recolourer = (GlassRecolourer){*colorimetry, glass_colour_space (colorimetry),
                                    .images = new_image_table (), .old_images = new_image_table ()};
    glass_plan_init (&recolourer->plan);
  }
  recolour_plan (recolourer, plan);
  return &recolourer->plan;
}
