/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "fit/frames.h"

#include <string.h>

#include "media/progress.h"
#include "rebuild.h"
#include "zones.h"

Frames *
frames_new (Footage *footage, const RenderSettings *settings, const char *start_path,
            GError **error)
{
  const Source *backdrop = footage->backdrop, *capture = footage->capture;
  const Source *smaller = capture->height < backdrop->height ? capture : backdrop;
  RenderSettings bare = {settings->profile, settings->scale};
  Frames *frames = g_new (Frames, 1);

  *frames =
      (Frames){footage,
               {renderer_new (&bare, error), .glasses = g_array_new (FALSE, FALSE, sizeof (Glass)),
                .is_rebuilt = footage->backdrop_kind == BACKDROP_REBUILT},
               {backdrop->width, backdrop->height, (double) backdrop->width / smaller->width,
                (double) backdrop->height / smaller->height}};
  frames_set_scale (frames, render_scale (settings, backdrop->width, backdrop->height));
  if (frames->subject.renderer && start_path) {
    bare.scene_path = start_path;
    frames->start = renderer_new (&bare, error);
  }
  if (!frames->subject.renderer || (start_path && !frames->start))
    g_clear_pointer (&frames, frames_free);
  return frames;
}

void
frames_free (Frames *frames)
{
  g_clear_pointer (&frames->subject.renderer, renderer_free);
  g_clear_pointer (&frames->start, renderer_free);
  g_clear_pointer (&frames->backdrop, picture_unref);
  g_clear_pointer (&frames->capture, picture_unref);
  g_array_unref (frames->subject.glasses);
  g_free (frames);
}

void
frames_set_scale (Frames *frames, double scale)
{
  frames->scene.scale = scale;
  frames->subject.scale = scale / frames->scene.stretch_y;
}

static void
take_frame (Frames *frames)
{
  int width = lround (frames->scene.width / frames->scene.stretch_x);
  int height = lround (frames->scene.height / frames->scene.stretch_y);

  if (!frames->subject.is_rebuilt && (!frames->backdrop || !frames->footage->backdrop->is_still)) {
    g_clear_pointer (&frames->backdrop, picture_unref);
    frames->backdrop = picture_resize (source_picture (frames->footage->backdrop), width, height);
  }
  g_clear_pointer (&frames->capture, picture_unref);
  frames->capture = picture_resize (source_picture (frames->footage->capture), width, height);
  frames->subject.backdrop = frames->subject.is_rebuilt ? NULL : frames->backdrop;
  frames->subject.capture = frames->capture;
  frames->time_s = footage_scene_time_s (frames->footage);
  g_array_set_size (frames->subject.glasses, 0);
}

gboolean
frames_next (Frames *frames, const char *task, GError **error)
{
  Footage *footage = frames->footage;

  while (renderer_check (frames->subject.renderer, error) && footage_next (footage)) {
    progress_show (task, footage_progress (footage));
    /* A scene has no time before 0. */
    if (footage_has_backdrop (footage) &&
        (footage_scene_time_s (footage) > -SAME_TIME_S || footage_is_last (footage))) {
      take_frame (frames);
      return TRUE;
    }
  }
  return FALSE;
}

gboolean
frames_go_to (Frames *frames, double time_s, GError **error)
{
  footage_go_to (frames->footage, time_s + frames->footage->offset_s + 0.004);
  take_frame (frames);
  return renderer_check (frames->subject.renderer, error);
}

void
frames_rebuild (Frames *frames, GArray *outlines, GArray *unknown)
{
  if (!frames->subject.is_rebuilt)
    return;

  g_autofree gboolean *is_smooth = g_new (gboolean, outlines->len + 1);

  g_clear_pointer (&frames->backdrop, picture_unref);
  frames->subject.backdrop = frames->backdrop =
      rebuild_backdrop (frames->capture, outlines, frames->subject.scale, is_smooth);
  for (guint i = outlines->len; i-- > 0;)
    if (!is_smooth[i]) {
      g_array_prepend_val (unknown, g_array_index (outlines, Outline, i));
      g_array_remove_index (outlines, i);
    }
}

GArray *
frames_start_outlines (const Frames *frames)
{
  if (!frames->start)
    return outlines_new ();

  g_autoptr (GArray) regions = regions_find (
      frames->start, frames->footage->backdrop->width, frames->footage->backdrop->height,
      frames->time_s, frames->scene.scale, frames->capture->width, frames->capture->height);

  return regions_outlines (regions);
}
