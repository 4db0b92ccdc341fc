/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What an application that owns the window has to pass on, whatever its toolkit: the pointer, the
 * keys, the size, and the need to repaint. */
#include "window.h"

#include <X11/Xlib.h>
#include <glib-unix.h>
#include <gst/video/navigation.h>
#include <gst/video/videooverlay.h>

#define WIDTH 640
#define HEIGHT 360

static struct {
  Display *display;
  GstElement *sink;
  GMainLoop *loop;
} host;

/* X11's modifiers have the same bits as GStreamer's. */
static void
forward (XEvent *event)
{
  GstNavigation *navigation = GST_NAVIGATION (host.sink);
  GstVideoOverlay *overlay = GST_VIDEO_OVERLAY (host.sink);
  const XButtonEvent *button = &event->xbutton;
  GstEvent *input = NULL;

  if (event->type == ButtonPress)
    input = gst_navigation_event_new_mouse_button_press (button->button, button->x, button->y,
                                                         button->state);
  else if (event->type == ButtonRelease)
    input = gst_navigation_event_new_mouse_button_release (button->button, button->x, button->y,
                                                           button->state);
  else if (event->type == MotionNotify)
    input = gst_navigation_event_new_mouse_move (event->xmotion.x, event->xmotion.y,
                                                 event->xmotion.state);
  else if (event->type == KeyPress)
    input = gst_navigation_event_new_key_press (
        XKeysymToString (XLookupKeysym (&event->xkey, 0)) ?: "", event->xkey.state);
  else if (event->type == ConfigureNotify)
    gst_video_overlay_set_render_rectangle (overlay, 0, 0, event->xconfigure.width,
                                            event->xconfigure.height);
  else if (event->type == ClientMessage)
    g_main_loop_quit (host.loop);
  if (input)
    gst_navigation_send_event_simple (navigation, input);
  if (event->type == ConfigureNotify || event->type == Expose)
    gst_video_overlay_expose (overlay);
}

static gboolean
read_events (int fd, GIOCondition condition, gpointer data)
{
  for (XEvent event; XPending (host.display); forward (&event))
    XNextEvent (host.display, &event);
  return G_SOURCE_CONTINUE;
}

gboolean
embed_in_window (GstElement *sink, GMainLoop *loop)
{
  Display *display = XOpenDisplay (NULL);

  if (!display)
    return FALSE;

  Window window =
      XCreateSimpleWindow (display, DefaultRootWindow (display), 0, 0, WIDTH, HEIGHT, 0, 0, 0);
  Atom closing = XInternAtom (display, "WM_DELETE_WINDOW", False);

  XSelectInput (display, window,
                ButtonPressMask | ButtonReleaseMask | PointerMotionMask | KeyPressMask |
                    StructureNotifyMask | ExposureMask);
  XSetWMProtocols (display, window, &closing, 1);
  XStoreName (display, window, "player");
  XMapWindow (display, window);
  XSync (display, False);
  host.display = display;
  host.sink = sink;
  host.loop = loop;
  g_unix_fd_add (ConnectionNumber (display), G_IO_IN, read_events, NULL);

  /* The video sink would otherwise take some of the events for itself, and lose the rest. */
  gst_video_overlay_handle_events (GST_VIDEO_OVERLAY (sink), FALSE);
  gst_video_overlay_set_window_handle (GST_VIDEO_OVERLAY (sink), window);
  gst_video_overlay_set_render_rectangle (GST_VIDEO_OVERLAY (sink), 0, 0, WIDTH, HEIGHT);
  return TRUE;
}
