/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/navigation.h"

#include <gst/video/navigation.h>

#define FIRST_BUTTON 1
/* Touch screens number their fingers from the other end. */
#define MOUSE_FINGER G_MAXUINT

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
    return FALSE;
  }
}

void
glass_navigation_drive (GstEvent *event, GlassInputs *inputs)
{
  GlassTouch touch = {.finger = MOUSE_FINGER};

  if (read_touch (event, &touch))
    glass_inputs_touch (inputs, touch);
  else if (gst_navigation_event_get_type (event) == GST_NAVIGATION_EVENT_TOUCH_CANCEL)
    glass_inputs_cancel_touches (inputs);
}
