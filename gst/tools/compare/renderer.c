/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "renderer.h"

#include "media/messages.h"

/* No finger is live here, so this only has to be more than 0. */
#define FRAME_STEP_S (1 / 30.0)
/* A spring never quite arrives. Authored. */
#define UNSEEN_PX 0.05

void
renderer_load (Renderer *renderer, const char *path, const char *text)
{
  GError *error = NULL;

  if (!glass_engine_load_scene (renderer->engine, path, text, &error))
    fail ("%s", error->message);
}

Renderer *
renderer_new (RenderSettings settings)
{
  Renderer renderer = {
      glass_engine_new (NULL, NULL),
      {.pixel_aspect = 1, .scale = settings.scale, .profile = settings.profile->value},
      ARRAY_OF (GlassOutline),
      .is_fitted = settings.fitted_scene != NULL,
  };

  glass_engine_start (renderer.engine);
  if (settings.scene_path)
    renderer_load (&renderer, settings.scene_path, settings.fitted_scene);
  return g_memdup2 (&renderer, sizeof renderer);
}

void
renderer_free (Renderer *renderer)
{
  glass_engine_free (renderer->engine);
  g_array_unref (renderer->glasses);
  g_free (renderer);
}

static void
note_change (Renderer *renderer)
{
  guint64 hash = 0;

  for (EACH (GlassOutline, glass, renderer->glasses)) {
    GlassRect at = glass->rect;
    double numbers[] = {at.x, at.y, at.width, at.height, glass->radius_px, 255 * glass->presence};

    for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
      hash = 65599 * hash + llround (numbers[i] / UNSEEN_PX);
  }
  renderer->has_changed = hash != renderer->hash || (hash != 0 && !renderer->is_fitted);
  renderer->hash = hash;
}

double
renderer_plan (Renderer *renderer, int width, int height, double time_s)
{
  time_s = (double) glass_clock_time (time_s) / GST_SECOND;
  renderer->frame.width = width;
  renderer->frame.height = height;

  GError *error = NULL;
  GlassFrameRequest request = {
      renderer->frame, {time_s, time_s, FRAME_STEP_S, glass_engine_is_flowing (renderer->engine)}};
  const GlassFrameState *state = glass_engine_plan (renderer->engine, &request, &error);

  if (!state)
    fail ("%s", error->message);
  glass_engine_list_outlines (renderer->engine, g_array_set_size (renderer->glasses, 0));
  note_change (renderer);
  return state->frame.scale;
}

Picture *
renderer_draw (Renderer *renderer, Picture *picture, double time_s)
{
  GstVideoFrame frame = {.data = {picture->pixels}};
  GstClockTime started = gst_util_get_timestamp ();
  GError *error = NULL;

  gst_video_info_set_format (&frame.info, GST_VIDEO_FORMAT_BGRx, picture->width, picture->height);
  renderer_plan (renderer, picture->width, picture->height, time_s);
  if (glass_engine_shows_glass (renderer->engine) &&
      !glass_engine_draw (renderer->engine, GLASS_DRAW_CPU, &frame, &frame, 0, &error))
    fail ("%s", error->message);
  renderer->render_ms = (double) (gst_util_get_timestamp () - started) / GST_MSECOND;
  return picture;
}
