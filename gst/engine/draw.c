/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From the planned poses to pixels. */
#include "config.h"

#include "private.h"

#ifdef HAVE_GL
#include "gl/renderer.h"
#endif

gboolean
glass_engine_use_gl (GlassEngine *engine, GstObject *context, GError **error)
{
#ifdef HAVE_GL
  g_clear_pointer (&engine->gl, glass_gl_renderer_free);
  engine->gl = context ? glass_gl_renderer_new (GST_GL_CONTEXT (context), error) : NULL;
#endif
  return engine->gl != NULL;
}

static gboolean
fail_as (GstResourceError code, const GError *cause, GError **error)
{
  g_set_error_literal (error, GST_RESOURCE_ERROR, code, cause->message);
  return FALSE;
}

/* A material may depend on the backdrop, which the composer reads through this. */
static void
probe_frame (gpointer data, GlassBox box, GlassProbed *probed)
{
  GlassEngine *engine = data;

#ifdef HAVE_GL
  if (engine->drawing == GLASS_DRAW_TEXTURE) {
    glass_gl_renderer_probe (engine->gl, engine->input, box, probed);
    return;
  }
#endif
  glass_cpu_renderer_probe (engine->cpu, engine->input, box, probed);
}

gboolean
glass_engine_draw (GlassEngine *engine, GlassDrawing drawing, GstVideoFrame *input,
                   GstVideoFrame *output, guint n_threads, GError **error)
{
  g_autoptr (GError) cause = NULL;

  engine->input = input;
  engine->drawing = drawing;
  engine->state.probe = probe_frame;
  engine->state.probe_data = engine;
  if (!glass_composer_plan (engine->composer, &engine->state, &engine->plan, &cause))
    return fail_as (GST_RESOURCE_ERROR_READ, cause, error);
  for (char *text; (text = glass_warnings_pop (glass_composer_warnings (engine->composer)));
       g_free (text))
    GLASS_ENGINE_WARN (engine, RESOURCE, NOT_FOUND, "%s", text);
#ifdef HAVE_GL
  if (drawing == GLASS_DRAW_TEXTURE)
    return glass_gl_renderer_draw_texture (engine->gl, &engine->plan, input, output, &cause) ||
           fail_as (GST_RESOURCE_ERROR_SETTINGS, cause, error);
  if (drawing == GLASS_DRAW_GL) {
    glass_cpu_renderer_copy (engine->cpu, input, output, n_threads);
    return glass_gl_renderer_draw_frame (engine->gl, &engine->plan, output, &cause) ||
           fail_as (GST_RESOURCE_ERROR_SETTINGS, cause, error);
  }
#endif
  glass_cpu_renderer_draw (engine->cpu, &engine->plan, input, output, n_threads);
  return TRUE;
}

void
glass_engine_flush (GlassEngine *engine)
{
  glass_composer_flush (engine->composer);
}
