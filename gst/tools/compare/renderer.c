/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "renderer.h"

#include "media/messages.h"

/* No finger is live here, so this only has to be more than 0. */
#define FRAME_STEP_S (1 / 30.0)
/* A spring never quite arrives. Authored. */
#define UNSEEN_PX 0.05

Renderer *
renderer_new (RenderSettings settings)
{
  GError *error = NULL;
  Renderer renderer = {
      glass_engine_new (NULL, NULL),
      {.pixel_aspect = 1, .scale = settings.scale, .profile = settings.profile->value},
      ARRAY_OF (GlassOutline),
      .is_fitted = settings.fitted_scene != NULL,
      .last_glasses = ARRAY_OF (GlassOutline),
  };

  glass_engine_start (renderer.engine);
  if (settings.scene_path && !glass_engine_load_scene (renderer.engine, settings.scene_path,
                                                       settings.fitted_scene, &error))
    fail ("%s", error->message);
  return g_memdup2 (&renderer, sizeof renderer);
}

void
renderer_free (Renderer *renderer)
{
  glass_engine_free (renderer->engine);
  g_array_unref (renderer->glasses);
  g_array_unref (renderer->last_glasses);
  g_free (renderer);
}

static void
note_change (Renderer *renderer)
{
  GArray *now = renderer->glasses, *last = renderer->last_glasses;

  renderer->has_changed = now->len != last->len || (now->len > 0 && !renderer->is_fitted);
  for (guint i = 0; i < now->len && !renderer->has_changed; i++) {
    const GlassOutline *a = &g_array_index (now, GlassOutline, i);
    const GlassOutline *b = &g_array_index (last, GlassOutline, i);

    renderer->has_changed = a->presence != b->presence ||
                            fabsf (a->radius_px - b->radius_px) > UNSEEN_PX ||
                            outline_distance (drawn_outline (a), drawn_outline (b)) > UNSEEN_PX;
  }
  if (renderer->has_changed)
    g_array_append_vals (g_array_set_size (last, 0), now->data, now->len);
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
renderer_draw (Renderer *renderer, const Picture *backdrop, double time_s)
{
  Picture *picture = picture_copy (backdrop);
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
