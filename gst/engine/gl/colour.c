/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/colour.h"

#include "gl/regions.h"
#include "model/recolour.h"

struct GlassGlColour {
  GlassGlDevice *device;
  GlassGlLayers *layers;
  GlassRecolourer recolourer;

  /* Only HDR uses these. */
  GArray *regions;
  GlassBox bounds; /* Of the regions. */
  GlassGlTexture bands[GLASS_N_BANDS];
  GlassGlTexture saved_input; /* A pass cannot read its own target. */
};

GlassGlColour *
glass_gl_colour_new (GlassGlDevice *device)
{
  GlassGlColour *colour = g_new0 (GlassGlColour, 1);

  colour->device = device;
  colour->layers = glass_gl_layers_new (device);
  colour->regions = g_array_new (FALSE, FALSE, sizeof (GlassGlRegion));
  return colour;
}

void
glass_gl_colour_free (GlassGlColour *colour)
{
  for (int band = 0; band < GLASS_N_BANDS; band++)
    glass_gl_texture_clear (colour->device, &colour->bands[band]);
  glass_gl_texture_clear (colour->device, &colour->saved_input);
  glass_gl_layers_free (colour->layers);
  glass_recolourer_clear (&colour->recolourer);
  g_array_unref (colour->regions);
  g_free (colour);
}

static GlassGlRegion
region_at (const GlassGlColour *colour, guint index)
{
  return g_array_index (colour->regions, GlassGlRegion, index);
}

static GstGLShader *
use_program (GlassGlColour *colour, GlassGlProgram which, const GlassGlTexture *source)
{
  const GlassColourSpace *space = &colour->recolourer.space;
  gboolean is_hlg = space->transfer == GLASS_TRANSFER_HLG;
  GstGLShader *program = glass_gl_use (colour->device, which);

  glass_gl_bind (colour->device, "source", source);
  glass_gl_set_map (colour->device, "source_map", glass_gl_whole (source));
  gst_gl_shader_set_uniform_1i (program, "is_hlg", is_hlg);
  gst_gl_shader_set_uniform_1f (program, "peak_light", is_hlg ? GLASS_HLG_PEAK : GLASS_PQ_PEAK);
  gst_gl_shader_set_uniform_1f (program, "system_gamma", GLASS_HLG_SYSTEM_GAMMA);
  gst_gl_shader_set_uniform_1f (program, "sdr_gamma", GLASS_SDR_GAMMA);
  gst_gl_shader_set_uniform_1f (program, "excess_range", GLASS_EXCESS_RANGE);
  gst_gl_shader_set_uniform_1f (program, "channel_noise", GLASS_CHANNEL_NOISE);
  gst_gl_shader_set_uniform_1f (program, "peak_noise", GLASS_PEAK_NOISE);
  gst_gl_shader_set_uniform_3fv (program, "luminance", 1, space->luminance);
  gst_gl_shader_set_uniform_matrix_3fv (program, "to_709", 1, FALSE, *space->to_709);
  return program;
}

static void
split (GlassGlColour *colour, GlassBand band, const GlassGlTexture *input)
{
  static const float weights[GLASS_N_BANDS][2] = {
      [GLASS_BAND_BASE] = {1, 0}, [GLASS_BAND_ABOVE] = {0, 1}, [GLASS_BAND_BELOW] = {0, -1}};
  GlassGlDevice *device = colour->device;
  GlassGlTexture *texture = &colour->bands[band];

  glass_gl_texture_resize (device, texture, input->width, input->height,
                           device->has_deep_colour ? GLASS_GL_DEEP_COLOUR : GLASS_GL_COLOUR);
  glass_gl_begin_pass (device, texture, colour->bounds, GLASS_GL_DISCARD);
  gst_gl_shader_set_uniform_2fv (use_program (colour, GLASS_GL_BANDS_SPLIT, input), "band", 1,
                                 weights[band]);
  for (guint i = 0; i < colour->regions->len; i++)
    glass_gl_draw (device, glass_gl_whole (texture), region_at (colour, i).read);
}

/* Returns a texture that holds the input and is not the output. The output holds it too, and its
 * pass has begun. */
static const GlassGlTexture *
begin_output_pass (GlassGlColour *colour, const GlassGlTexture *input, const GlassGlTexture *output)
{
  GlassGlDevice *device = colour->device;
  GlassGlTexture *saved = &colour->saved_input;

  if (input != output) {
    glass_gl_begin_pass (device, output, glass_gl_whole (output).box, GLASS_GL_DISCARD);
    glass_gl_copy (device, input, output, glass_gl_whole (output).box);
    return input;
  }
  glass_gl_texture_resize (device, saved, input->width, input->height, input->texels);
  glass_gl_begin_pass (device, saved, colour->bounds, GLASS_GL_DISCARD);
  for (guint i = 0; i < colour->regions->len; i++)
    glass_gl_copy (device, input, saved, region_at (colour, i).drawn);
  glass_gl_begin_pass (device, output, colour->bounds, GLASS_GL_KEEP);
  return saved;
}

static void
join (GlassGlColour *colour, const GlassGlTexture *input, const GlassGlTexture *output,
      GlassGlAlpha alpha)
{
  static const char *const samplers[GLASS_N_BANDS] = {
      [GLASS_BAND_BASE] = "base", [GLASS_BAND_ABOVE] = "above", [GLASS_BAND_BELOW] = "below"};
  GlassGlDevice *device = colour->device;
  GstGLShader *program =
      use_program (colour, GLASS_GL_BANDS_JOIN, begin_output_pass (colour, input, output));

  for (int band = 0; band < GLASS_N_BANDS; band++)
    glass_gl_bind (device, samplers[band], &colour->bands[band]);
  glass_gl_set_map (device, "band_map", glass_gl_whole (colour->bands));
  gst_gl_shader_set_uniform_matrix_3fv (program, "from_709", 1, FALSE,
                                        *colour->recolourer.space.from_709);
  gst_gl_shader_set_uniform_1f (program, "scales_alpha", alpha == GLASS_GL_ALPHA_SCALED);
  for (guint i = 0; i < colour->regions->len; i++)
    glass_gl_draw (device, glass_gl_whole (output), region_at (colour, i).drawn);
}

void
glass_gl_colour_draw (GlassGlColour *colour, const GlassPlan *plan, const GstVideoFrame *frame,
                      const GlassGlTexture *input, const GlassGlTexture *output, GlassGlAlpha alpha)
{
  const GstVideoColorimetry *colorimetry = &frame->info.colorimetry;
  int n_fields = glass_gl_count_fields (frame);
  const GlassPlan *picture =
      glass_recolour (&colour->recolourer, plan, colorimetry, GLASS_RECOLOUR_PICTURE);

  if (!glass_colorimetry_is_hdr (colorimetry)) {
    glass_gl_layers_draw (colour->layers, picture, n_fields, input, output, alpha);
    return;
  }

  const GlassPlan *excess =
      glass_recolour (&colour->recolourer, plan, colorimetry, GLASS_RECOLOUR_EXCESS);

  glass_gl_regions_find (colour->regions, plan, n_fields);
  colour->bounds = (GlassBox){0};
  for (guint i = 0; i < colour->regions->len; i++)
    colour->bounds = glass_box_union (colour->bounds, region_at (colour, i).read);
  for (int band = 0; band < GLASS_N_BANDS; band++) {
    split (colour, band, input);
    glass_gl_layers_draw (colour->layers, band == GLASS_BAND_BASE ? picture : excess, n_fields,
                          &colour->bands[band], &colour->bands[band], GLASS_GL_ALPHA_SCALED);
  }
  join (colour, input, output, alpha);
}
