/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/navigation.h"

#include <gst/video/navigation.h>

#define FIRST_BUTTON 1
#define WHEEL_UP_BUTTON 4
#define WHEEL_DOWN_BUTTON 5

/* Most sinks send a key's X11 name. GTK's send the text that it types, if there is any. */
static const char *const key_names[][6] = {
    [GLASS_KEY_LEFT] = {"Left", "KP_Left"},
    [GLASS_KEY_RIGHT] = {"Right", "KP_Right"},
    [GLASS_KEY_UP] = {"Up", "KP_Up"},
    [GLASS_KEY_DOWN] = {"Down", "KP_Down"},
    [GLASS_KEY_HOME] = {"Home", "KP_Home"},
    [GLASS_KEY_END] = {"End", "KP_End"},
    [GLASS_KEY_TAB] = {"Tab", "\t"},
    [GLASS_KEY_BACK_TAB] = {"ISO_Left_Tab"},
    [GLASS_KEY_ENTER] = {"Return", "\r", "KP_Enter", "Select", "XF86OK"},
    [GLASS_KEY_ESCAPE] = {"Escape", "\x1b", "XF86Back"},
};

static gboolean
read_key (GstEvent *event, GlassKey *key)
{
  GstNavigationModifierType held = GST_NAVIGATION_MODIFIER_NONE;
  const char *name = NULL;

  gst_navigation_event_parse_key_event (event, &name);
  gst_navigation_event_parse_modifier_state (event, &held);
  for (*key = 0; name && *key < G_N_ELEMENTS (key_names); ++*key)
    if (g_strv_contains (key_names[*key], name)) {
      *key = *key == GLASS_KEY_TAB && held & GST_NAVIGATION_MODIFIER_SHIFT_MASK ? GLASS_KEY_BACK_TAB
                                                                                : *key;
      return TRUE;
    }
  return FALSE;
}

/* X11's sinks send the wheel as two buttons. The others call a notch 1, 20 or 120, so no event
 * counts for more than one. */
static gboolean
read_wheel (GstEvent *event, double *x, double *y, double *notches)
{
  GstNavigationEventType type = gst_navigation_event_get_type (event);
  int button = 0;

  if (type == GST_NAVIGATION_EVENT_MOUSE_BUTTON_PRESS &&
      gst_navigation_event_parse_mouse_button_event (event, &button, x, y))
    *notches = (button == WHEEL_UP_BUTTON) - (button == WHEEL_DOWN_BUTTON);
  else if (type != GST_NAVIGATION_EVENT_MOUSE_SCROLL ||
           !gst_navigation_event_parse_mouse_scroll_event (event, x, y, NULL, notches))
    return FALSE;
  *notches = CLAMP (*notches, -1, 1);
  return fabs (*notches) > 0;
}

/* Events are read by name, so that one build serves every version: GStreamer 1.26 added
 * `mouse-double-click`, which a sink sends in place of the second press. */
static gboolean
read_touch (GstEvent *event, GlassTouch *touch)
{
  static const char *const names[][4] = {
      [GLASS_PHASE_DOWN] = {"touch-down", "mouse-button-press", "mouse-double-click"},
      [GLASS_PHASE_MOVE] = {"touch-motion", "mouse-move"},
      [GLASS_PHASE_UP] = {"touch-up", "mouse-button-release"},
  };
  const GstStructure *fields = gst_event_get_structure (event);
  const char *name = gst_structure_get_string (fields, "event");
  int button = FIRST_BUTTON;

  gst_structure_get_int (fields, "button", &button);
  gst_structure_get_uint (fields, "identifier", &touch->finger);
  for (touch->phase = 0; name && touch->phase < G_N_ELEMENTS (names); touch->phase++)
    if (g_strv_contains (names[touch->phase], name))
      return (button == FIRST_BUTTON || touch->phase == GLASS_PHASE_MOVE) &&
             gst_structure_get (fields, "pointer_x", G_TYPE_DOUBLE, &touch->x, "pointer_y",
                                G_TYPE_DOUBLE, &touch->y, NULL);
  return FALSE;
}

void
glass_navigation_drive (GstEvent *event, GlassEngine *engine)
{
  GstNavigationEventType type = gst_navigation_event_get_type (event);
  GlassInput input = {GLASS_INPUT_TOUCH, {.finger = GLASS_MOUSE_FINGER}};

  if (type == GST_NAVIGATION_EVENT_KEY_PRESS && read_key (event, &input.key))
    input.kind = GLASS_INPUT_KEY;
  else if (type == GST_NAVIGATION_EVENT_TOUCH_CANCEL)
    input.kind = GLASS_INPUT_CANCEL;
  else if (read_wheel (event, &input.touch.x, &input.touch.y, &input.notches))
    input.kind = GLASS_INPUT_WHEEL;
  else if (!read_touch (event, &input.touch))
    return;
  glass_engine_touch (engine, input);
}
