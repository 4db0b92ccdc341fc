/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "renderer.h"

#include "media/failure.h"

/* No finger is live here, so this only has to be more than 0. */
#define FRAME_STEP_S (1 / 30.0)
/* A spring never quite arrives. Authored. */
#define UNSEEN_PX 0.05

const GEnumValue *
enum_values (GType type)
{
  return ((GEnumClass *) g_type_class_ref (type))->values;
}

const char *
renderer_profile (const Renderer *renderer)
{
  const GEnumValue *value = enum_values (glass_profile_get_type ());

  while (value->value != (int) renderer->frame.profile)
    value++;
  return value->value_nick;
}

const char *
render_profile (const RenderSettings *settings)
{
  Renderer *renderer = renderer_new (&(RenderSettings){settings->profile}, NULL);
  const char *profile = renderer ? renderer_profile (renderer) : "";

  g_clear_pointer (&renderer, renderer_free);
  return profile;
}

static gboolean
set_profile (Renderer *renderer, const char *profile, GError **error)
{
  g_autoptr (GString) known = g_string_new (NULL);

  for (const GEnumValue *value = enum_values (glass_profile_get_type ()); value->value_nick;
       value++) {
    if (g_ascii_strcasecmp (profile, value->value_nick) == 0) {
      renderer->frame.profile = value->value;
      return TRUE;
    }
    g_string_append_printf (known, "%s%s", known->len ? ", " : "", value->value_nick);
  }
  return FAIL (error, "--profile takes one of %s or auto, not \"%s\"", known->str, profile);
}

Renderer *
renderer_new (const RenderSettings *settings, GError **error)
{
  Renderer *renderer = g_new (Renderer, 1);

  *renderer = (Renderer){
      .engine = glass_engine_new (NULL, NULL),
      .frame = {.pixel_aspect = 1, .scale = settings->scale, .profile = GLASS_PROFILE_REFINED},
      .glasses = g_array_new (FALSE, FALSE, sizeof (GlassOutline)),
      .is_fitted = settings->is_fitted,
      .last_glasses = g_array_new (FALSE, FALSE, sizeof (GlassOutline)),
  };
  glass_engine_start (renderer->engine);
  if ((settings->profile && !set_profile (renderer, settings->profile, error)) ||
      (settings->scene_path &&
       !glass_engine_load_scene (renderer->engine, settings->scene_path, NULL, error)))
    g_clear_pointer (&renderer, renderer_free);
  return renderer;
}

void
renderer_free (Renderer *renderer)
{
  glass_engine_free (renderer->engine);
  g_array_unref (renderer->glasses);
  g_clear_error (&renderer->failure);
  g_array_unref (renderer->last_glasses);
  g_free (renderer);
}

static void
note_change (Renderer *renderer)
{
  GArray *now = renderer->glasses, *last = renderer->last_glasses;

  renderer->has_changed = now->len != last->len || (now->len > 0 && !renderer->is_fitted);
  for (guint i = 0; i < now->len && !renderer->has_changed; i++) {
    const GlassOutline *a = &g_array_index (now, GlassOutline, i),
                       *b = &g_array_index (last, GlassOutline, i);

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

  GlassFrameRequest request = {
      renderer->frame, {time_s, time_s, FRAME_STEP_S, glass_engine_is_flowing (renderer->engine)}};
  const GlassFrameState *state =
      renderer->failure ? NULL : glass_engine_plan (renderer->engine, &request, &renderer->failure);

  g_array_set_size (renderer->glasses, 0);
  if (state)
    glass_engine_list_outlines (renderer->engine, renderer->glasses);
  note_change (renderer);
  return state ? state->frame.scale : 0;
}

Picture *
renderer_draw (Renderer *renderer, const Picture *backdrop, double time_s)
{
  Picture *picture = picture_copy (backdrop);
  GstVideoFrame frame = {.data = {picture->pixels}};
  GstClockTime started = gst_util_get_timestamp ();

  gst_video_info_set_format (&frame.info, GST_VIDEO_FORMAT_BGRx, picture->width, picture->height);
  renderer_plan (renderer, picture->width, picture->height, time_s);
  if (!renderer->failure && glass_engine_shows_glass (renderer->engine))
    glass_engine_draw (renderer->engine, GLASS_DRAW_CPU, &frame, &frame, 0, &renderer->failure);
  renderer->render_ms = (double) (gst_util_get_timestamp () - started) / GST_MSECOND;
  return picture;
}

gboolean
renderer_check (const Renderer *renderer, GError **error)
{
  return !renderer->failure || FAIL (error, "%s", renderer->failure->message);
}
