/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/colour.h"

#include "gl/hdr.h"
#include "gl/regions.h"
#include "model/recolour.h"

struct GlassGlColour {
  GlassGlDevice *device;
  GlassGlLayers *layers;
  GlassRecolourer recolourer;

  /* Only HDR uses these. */
  GArray *regions;
  GlassBox bounds; /* Of the regions. */
  GlassGlTexture extended;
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
  glass_gl_texture_clear (colour->device, &colour->extended);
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
  GstGLShader *program = glass_gl_use (colour->device, which);

  glass_gl_bind (colour->device, "source", source);
  glass_gl_set_map (colour->device, "source_map", glass_gl_whole (source));
  glass_gl_set_hdr (program, &colour->recolourer.space);
  glass_gl_set_signal (program, "signal", TRUE);
  return program;
}

static void
convert_to_extended (GlassGlColour *colour, const GlassGlTexture *input)
{
  GlassGlDevice *device = colour->device;
  GlassGlTexture *texture = &colour->extended;

  glass_gl_texture_resize (device, texture, input->width, input->height, device->finest_texels);
  glass_gl_begin_pass (device, texture, colour->bounds, GLASS_GL_DISCARD);
  use_program (colour, GLASS_GL_TO_EXTENDED, input);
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
convert_to_video (GlassGlColour *colour, const GlassGlTexture *input, const GlassGlTexture *output,
                  GlassGlAlpha alpha)
{
  GlassGlDevice *device = colour->device;
  GstGLShader *program =
      use_program (colour, GLASS_GL_TO_VIDEO, begin_output_pass (colour, input, output));

  glass_gl_bind (device, "extended", &colour->extended);
  glass_gl_set_map (device, "extended_map", glass_gl_whole (&colour->extended));
  gst_gl_shader_set_uniform_1f (program, "scales_alpha", alpha == GLASS_GL_ALPHA_SCALED);
  /* Just over a step of half floats, which may be rounded down, or most of a step of 8 bits. */
  gst_gl_shader_set_uniform_1f (
      program, "rounding", device->finest_texels == GLASS_GL_COLOUR ? 0.75f / 255 : 1.0f / 2000);
  for (guint i = 0; i < colour->regions->len; i++)
    glass_gl_draw (device, glass_gl_whole (output), region_at (colour, i).drawn);
}

void
glass_gl_colour_draw (GlassGlColour *colour, const GlassPlan *plan, const GstVideoFrame *frame,
                      const GlassGlTexture *input, const GlassGlTexture *output, GlassGlAlpha alpha)
{
  GlassGlDevice *device = colour->device;
  int n_fields = glass_gl_count_fields (frame);

  plan = glass_recolour (&colour->recolourer, plan, &frame->info.colorimetry);
  /* In 8 bits, the roundings of a blur add up to half a level of SDR, and to far more of HDR. */
  device->blur_texels =
      plan->is_extended || device->has_deep_colour ? device->finest_texels : GLASS_GL_COLOUR;
  if (!plan->is_extended) {
    glass_gl_layers_draw (colour->layers, plan, n_fields, input, output, alpha);
    return;
  }
  glass_gl_regions_find (colour->regions, plan, n_fields);
  colour->bounds = (GlassBox){0};
  for (guint i = 0; i < colour->regions->len; i++)
    colour->bounds = glass_box_union (colour->bounds, region_at (colour, i).read);
  convert_to_extended (colour, input);
  glass_gl_layers_draw (colour->layers, plan, n_fields, &colour->extended, &colour->extended,
                        GLASS_GL_ALPHA_SCALED);
  convert_to_video (colour, input, output, alpha);
}
