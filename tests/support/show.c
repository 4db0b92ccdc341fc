/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "show.h"

#include <glib/gstdio.h>

#include "scenes.h"

Show *
show_new (int width, int height, const char *scene, const char *properties)
{
  Show *show = g_new0 (Show, 1);
  g_autoptr (Picture) grey = backdrop_flat (width, height, SHOW_GREY, SHOW_GREY, SHOW_GREY);

  show->rig = rig_new ("post-messages=true %s", properties);
  show->folder = g_dir_make_tmp ("glass-XXXXXX", NULL);
  show->path = g_build_filename (show->folder, "test.scene", NULL);
  show->heard = g_string_new (NULL);
  show_set_backdrop (show, grey);
  if (scene)
    show_load (show, scene, -1);
  return show;
}

void
show_free (Show *show)
{
  gst_clear_buffer (&show->frame);
  gst_clear_buffer (&show->backdrop);
  gst_clear_structure (&show->report);
  rig_free (show->rig);
  g_remove (show->path);
  g_rmdir (show->folder);
  g_string_free (show->heard, TRUE);
  g_free (show->path);
  g_free (show->folder);
  g_free (show);
}

void
show_load (Show *show, const char *scene, gssize length)
{
  g_remove (show->path); /* To replace a file is to wait for the disk. */
  g_assert_true (g_file_set_contents (show->path, scene, length, NULL));
  g_object_set (show->rig->filter, "scene-file", show->path, NULL);
}

void
show_set_backdrop (Show *show, const Picture *backdrop)
{
  show->info = frame_info (GST_VIDEO_FORMAT_RGBA, backdrop->width, backdrop->height);
  gst_clear_buffer (&show->backdrop);
  show->backdrop = frame_from_picture (backdrop, &show->info);
}

static void
hear (Show *show, const GstStructure *message)
{
  static const char *const details[] = {"inside", "selected", "open", "value", "index"};

  g_string_append_printf (show->heard, "%s %s", gst_structure_get_name (message),
                          gst_structure_get_string (message, "name"));
  for (guint i = 0; i < G_N_ELEMENTS (details); i++)
    if (gst_structure_has_field (message, details[i])) {
      g_autofree char *value = gst_value_serialize (gst_structure_get_value (message, details[i]));

      g_string_append_printf (show->heard, " %s=%s", details[i], value);
    }
  g_string_append (show->heard, "; ");
}

/* Errors and warnings go back on the bus, for rig_pop_complaint (). */
static void
listen_to_bus (Show *show)
{
  GQueue complaints = G_QUEUE_INIT;

  for (GstMessage *message; (message = gst_bus_pop (show->rig->bus)); gst_message_unref (message)) {
    if (GST_MESSAGE_TYPE (message) & (GST_MESSAGE_ERROR | GST_MESSAGE_WARNING)) {
      g_queue_push_tail (&complaints, gst_message_ref (message));
    } else if (gst_message_has_name (message, "glass-frame")) {
      gst_clear_structure (&show->report);
      show->report = gst_structure_copy (gst_message_get_structure (message));
    } else if (gst_message_has_name (message, "glass-settled")) {
      show->n_settled++;
    } else if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ELEMENT) {
      hear (show, gst_message_get_structure (message));
    }
  }
  while (complaints.head)
    gst_bus_post (show->rig->bus, g_queue_pop_head (&complaints));
}

static void
take_frame (Show *show, GstBuffer *frame)
{
  if (!frame)
    g_error ("No frame came out: %s", rig_pop_complaint (show->rig, GST_MESSAGE_ERROR));
  gst_clear_buffer (&show->frame);
  show->frame = frame;
  listen_to_bus (show);
}

void
show_at (Show *show, double time_s)
{
  take_frame (show, rig_push (show->rig, show->backdrop, &show->info, time_s));
}

void
show_push (Show *show, GstClockTime timestamp)
{
  /* The rig rounds -1 ns to GST_CLOCK_TIME_NONE. */
  show_at (show, (double) (gint64) timestamp / GST_SECOND);
}

void
show_play (Show *show, double duration_s)
{
  double from_s = (double) GST_BUFFER_PTS (show->frame) / GST_SECOND;

  for (int i = 1; i <= lrint (duration_s * 60); i++)
    show_at (show, from_s + i / 60.0);
}

void
show_seek (Show *show, double start_s, double stop_s, double rate)
{
  GstSegment segment;

  gst_segment_init (&segment, GST_FORMAT_TIME);
  segment.start = segment.time = llround (start_s * GST_SECOND);
  segment.stop = llround (stop_s * GST_SECOND);
  segment.rate = rate;
  gst_harness_push_event (show->rig->harness, gst_event_new_flush_start ());
  gst_harness_push_event (show->rig->harness, gst_event_new_flush_stop (TRUE));
  gst_harness_push_event (show->rig->harness, gst_event_new_segment (&segment));
}

double
show_field (const Show *show, const char *name, const char *field)
{
  const GValue *glasses = gst_structure_get_value (show->report, "glasses");
  double value;

  for (guint i = 0; i < gst_value_array_get_size (glasses); i++) {
    const GstStructure *glass = gst_value_get_structure (gst_value_array_get_value (glasses, i));

    if (g_str_equal (gst_structure_get_string (glass, "name"), name) &&
        gst_structure_get_double (glass, field, &value))
      return value;
  }
  g_error ("The frame has no glass %s with a %s", name, field);
  return NAN;
}

GlassRect
show_rect (const Show *show, const char *name)
{
  return (GlassRect){show_field (show, name, "x"), show_field (show, name, "y"),
                     show_field (show, name, "width"), show_field (show, name, "height")};
}

float
show_level (const Show *show, int x, int y)
{
  guint8 level = 0;

  gst_buffer_extract (show->frame, 4 * (y * show->info.width + x) + 1, &level, 1);
  return level;
}

char *
show_checksum (const Show *show)
{
  GstMapInfo map;

  g_assert_true (gst_buffer_map (show->frame, &map, GST_MAP_READ));

  char *checksum = g_compute_checksum_for_data (G_CHECKSUM_MD5, map.data, map.size);

  gst_buffer_unmap (show->frame, &map);
  return checksum;
}

gboolean
show_touch (Show *show, const char *phase, double x, double y)
{
  gboolean taken = FALSE;

  g_signal_emit_by_name (show->rig->filter, "touch", phase, x, y, 0, &taken);
  return taken;
}

void
show_assert_heard (Show *show, const char *expected)
{
  listen_to_bus (show);
  ck_assert_str_eq (show->heard->str, expected);
  g_string_truncate (show->heard, 0);
}

void
show_assert_colour (const Show *show, int x, int y, float red, float green, float blue)
{
  g_autoptr (Picture) picture = frame_to_picture (show->frame, &show->info);

  assert_near (picture_at (picture, x, y)[0], red, 2);
  assert_near (picture_at (picture, x, y)[1], green, 2);
  assert_near (picture_at (picture, x, y)[2], blue, 2);
}

double
show_value (const Show *show, const char *path)
{
  double value;

  gst_child_proxy_get (GST_CHILD_PROXY (show->rig->filter), path, &value, NULL);
  return value;
}

void
show_tap (Show *show, double x, double y)
{
  show_touch (show, "down", x, y);
  show_touch (show, "up", x, y);
  show_play (show, 1 / 60.0);
}

void
show_press_keys (Show *show, const char *keys)
{
  g_auto (GStrv) names = g_strsplit (keys, " ", 0);

  for (char **name = names; *name; name++)
    gst_harness_push_upstream_event (show->rig->harness,
                                     gst_navigation_event_new_key_press (*name, 0));
}

void
show_hover (Show *show, double x, double y)
{
  gst_harness_push_upstream_event (show->rig->harness,
                                   gst_navigation_event_new_mouse_move (x, y, 0));
}

void
show_button (Show *show, int button, gboolean is_down, double x, double y)
{
  gst_harness_push_upstream_event (
      show->rig->harness, is_down
                              ? gst_navigation_event_new_mouse_button_press (button, x, y, 0)
                              : gst_navigation_event_new_mouse_button_release (button, x, y, 0));
}

void
show_turn_wheel (Show *show, double x, double y, double delta)
{
  gst_harness_push_upstream_event (show->rig->harness,
                                   gst_navigation_event_new_mouse_scroll (x, y, 0, delta, 0));
}

float
show_unswollen_x (const Show *show, const char *name, const char *bar, float width)
{
  GlassRect body = show_rect (show, bar);

  return rect_centre_x (body) +
         (rect_centre_x (show_rect (show, name)) - rect_centre_x (body)) * width / body.width;
}
