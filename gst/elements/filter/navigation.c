/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/navigation.h"

#include <gst/video/navigation.h>

#define FIRST_BUTTON 1

/* As X11, GTK and Wayland sinks name them. */
static const struct {
  const char *name;
  GlassKey key;
} keys[] = {
    {"Left", GLASS_KEY_LEFT},      {"KP_Left", GLASS_KEY_LEFT},    {"Right", GLASS_KEY_RIGHT},
    {"KP_Right", GLASS_KEY_RIGHT}, {"Up", GLASS_KEY_UP},           {"KP_Up", GLASS_KEY_UP},
    {"Down", GLASS_KEY_DOWN},      {"KP_Down", GLASS_KEY_DOWN},    {"Return", GLASS_KEY_ENTER},
    {"KP_Enter", GLASS_KEY_ENTER}, {"Select", GLASS_KEY_ENTER},    {"XF86OK", GLASS_KEY_ENTER},
    {"Escape", GLASS_KEY_ESCAPE},  {"XF86Back", GLASS_KEY_ESCAPE},
};

/* GStreamer 1.26 added `mouse-double-click`, which a sink sends in place of the second press. It is
 * read by name, so that one build serves every version. */
static gboolean
read_double_click (GstEvent *event, GlassTouch *touch)
{
  const GstStructure *fields = gst_event_get_structure (event);
  int button = 0;

  touch->phase = GLASS_PHASE_DOWN;
  return g_strcmp0 (gst_structure_get_string (fields, "event"), "mouse-double-click") == 0 &&
         gst_structure_get (fields, "button", G_TYPE_INT, &button, "pointer_x", G_TYPE_DOUBLE,
                            &touch->x, "pointer_y", G_TYPE_DOUBLE, &touch->y, NULL) &&
         button == FIRST_BUTTON;
}

static gboolean
read_touch (GstEvent *event, GlassTouch *touch)
{
  GstNavigationEventType type = gst_navigation_event_get_type (event);
  int button = 0;

  switch (type) {
  case GST_NAVIGATION_EVENT_MOUSE_BUTTON_PRESS:
  case GST_NAVIGATION_EVENT_MOUSE_BUTTON_RELEASE:
    touch->phase =
        type == GST_NAVIGATION_EVENT_MOUSE_BUTTON_PRESS ? GLASS_PHASE_DOWN : GLASS_PHASE_UP;
    return gst_navigation_event_parse_mouse_button_event (event, &button, &touch->x, &touch->y) &&
           button == FIRST_BUTTON;
  case GST_NAVIGATION_EVENT_MOUSE_MOVE:
    touch->phase = GLASS_PHASE_MOVE;
    return gst_navigation_event_parse_mouse_move_event (event, &touch->x, &touch->y);
  case GST_NAVIGATION_EVENT_TOUCH_DOWN:
  case GST_NAVIGATION_EVENT_TOUCH_MOTION:
    touch->phase = type == GST_NAVIGATION_EVENT_TOUCH_DOWN ? GLASS_PHASE_DOWN : GLASS_PHASE_MOVE;
    return gst_navigation_event_parse_touch_event (event, &touch->finger, &touch->x, &touch->y,
                                                   NULL);
  case GST_NAVIGATION_EVENT_TOUCH_UP:
    touch->phase = GLASS_PHASE_UP;
    return gst_navigation_event_parse_touch_up_event (event, &touch->finger, &touch->x, &touch->y);
  default:
    return read_double_click (event, touch);
  }
}

void
glass_navigation_drive (GstEvent *event, GlassEngine *engine)
{
  GlassTouch touch = {.finger = GLASS_MOUSE_FINGER};
  const char *name = NULL;

  if (gst_navigation_event_get_type (event) == GST_NAVIGATION_EVENT_KEY_PRESS)
    gst_navigation_event_parse_key_event (event, &name);
  for (guint i = 0; name && i < G_N_ELEMENTS (keys); i++)
    if (g_str_equal (name, keys[i].name))
      glass_engine_press_key (engine, keys[i].key);

  if (read_touch (event, &touch))
    glass_engine_touch (engine, touch);
  else if (gst_navigation_event_get_type (event) == GST_NAVIGATION_EVENT_TOUCH_CANCEL)
    glass_engine_cancel_touches (engine);
}
