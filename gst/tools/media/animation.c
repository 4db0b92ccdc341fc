/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "media/animation.h"

#include "media/still.h"

/* gdk-pixbuf 2.44 deprecates its animations, and has nothing in their place. */
G_GNUC_BEGIN_IGNORE_DEPRECATIONS

/* For a last frame that is to stay for ever. Browsers give a frame without a delay the same. */
#define DEFAULT_DELAY (100 * GST_MSECOND)

struct Animation {
  GdkPixbufAnimation *frames;
  GdkPixbufAnimationIter *next; /* NULL after the last frame. */
  GstClockTime time, duration;
};

static void
rewind_animation (Animation *animation)
{
  animation->next = gdk_pixbuf_animation_get_iter (animation->frames, &(GTimeVal){0});
  animation->time = 0;
}

static void
advance (Animation *animation)
{
  int delay_ms = gdk_pixbuf_animation_iter_get_delay_time (animation->next);
  GTimeVal time;

  animation->time += delay_ms > 0 ? delay_ms * GST_MSECOND : DEFAULT_DELAY;
  GST_TIME_TO_TIMEVAL (animation->time, time);
  /* Once a file is loaded, the frame that is "loading" is its last. */
  if (delay_ms < 0 || gdk_pixbuf_animation_iter_on_currently_loading_frame (animation->next) ||
      !gdk_pixbuf_animation_iter_advance (animation->next, &time))
    g_clear_object (&animation->next);
}

Animation *
animation_open (const char *path)
{
  int width = 0, height = 0;
  GdkPixbufFormat *format = gdk_pixbuf_get_file_info (path, &width, &height);
  g_autofree char *name = format ? gdk_pixbuf_format_get_name (format) : NULL;

  if (g_strcmp0 (name, "gif") != 0 || MAX (width, height) > PICTURE_MAX_PX)
    return NULL;

  g_autoptr (GdkPixbufAnimation) frames = gdk_pixbuf_animation_new_from_file (path, NULL);

  if (!frames || gdk_pixbuf_animation_is_static_image (frames))
    return NULL;

  Animation *animation = g_new0 (Animation, 1);

  animation->frames = g_steal_pointer (&frames);
  for (rewind_animation (animation); animation->next;)
    advance (animation);
  animation->duration = animation->time;
  rewind_animation (animation);
  return animation;
}

void
animation_free (Animation *animation)
{
  g_clear_object (&animation->next);
  g_object_unref (animation->frames);
  g_free (animation);
}

GstSample *
animation_pull (Animation *animation)
{
  if (!animation->next)
    return NULL;

  g_autoptr (Picture) picture =
      picture_from_pixbuf (gdk_pixbuf_animation_iter_get_pixbuf (animation->next));
  GstClockTime time = animation->time;

  advance (animation);
  return picture_sample (picture, time, animation->time - time);
}

GstClockTime
animation_duration (const Animation *animation)
{
  return animation->duration;
}

G_GNUC_END_IGNORE_DEPRECATIONS
