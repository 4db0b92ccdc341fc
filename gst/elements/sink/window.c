/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "sink/window.h"

/* Authored. gtksink reads a frame by the wrong caps if they change while it paints, as it does
 * straight after a resize. Meanwhile it scales the frames itself. */
#define SETTLE_MS 60

typedef struct {
  GClosure closure;
  GlassResizeFunc resized;
  GlassExtent size;
  guint timeout;
} Watch;

/* This is a marshaller, not a handler, so that it does not overwrite the return value of the
 * application's own handler. It passes the size on, because the sink has not stored it yet. */
static void
hear_reshape (GClosure *closure, GValue *result, guint n_values, const GValue *values,
              gpointer hint, gpointer data)
{
  ((Watch *) closure)
      ->resized (closure->data,
                 (GlassExtent){g_value_get_uint (&values[2]), g_value_get_uint (&values[3])});
}

static gboolean
end_settling (gpointer closure)
{
  ((Watch *) closure)->timeout = 0;
  g_closure_invoke (closure, NULL, 0, NULL, NULL);
  return G_SOURCE_REMOVE;
}

/* A GtkAllocation is four ints, so this needs no GTK to build. The timeout calls it with no values.
 */
static void
hear_allocation (GClosure *closure, GValue *result, guint n_values, const GValue *values,
                 gpointer hint, gpointer data)
{
  Watch *watch = (Watch *) closure;

  if (n_values == 0) {
    watch->resized (closure->data, watch->size);
    return;
  }

  const GstVideoRectangle *area = g_value_get_boxed (&values[1]);
  int scale = 1;

  g_object_get (g_value_get_object (&values[0]), "scale-factor", &scale, NULL);
  watch->size = (GlassExtent){area->w * scale, area->h * scale};
  g_clear_handle_id (&watch->timeout, g_source_remove);
  watch->timeout = g_timeout_add_full (G_PRIORITY_DEFAULT_IDLE, SETTLE_MS, end_settling,
                                       g_closure_ref (closure), (GDestroyNotify) g_closure_unref);
}

/* glimagesink asks for new caps only with its next frame, and not for its window's first size.
 * gtksink never does, but it has a widget. */
void
glass_window_watch (GstElement *sink, GObject *owner, GlassResizeFunc resized, gpointer data)
{
  GParamSpec *spec = g_object_class_find_property (G_OBJECT_GET_CLASS (sink), "widget");
  g_autoptr (GObject) widget = NULL;

  if (spec && g_str_equal (g_type_name (spec->value_type), "GtkWidget"))
    g_object_get (sink, "widget", &widget, NULL);

  GObject *source = widget ?: G_OBJECT (sink);
  const char *signal = widget ? "size-allocate" : "client-reshape";

  if (!g_signal_lookup (signal, G_OBJECT_TYPE (source)))
    return;

  GClosure *closure = g_closure_new_simple (sizeof (Watch), data);

  ((Watch *) closure)->resized = resized;
  g_closure_set_marshal (closure, widget ? hear_allocation : hear_reshape);
  g_object_watch_closure (owner, closure);
  g_signal_connect_closure (source, signal, closure, TRUE);
}

/* A sink that scales gives its size with the overlay meta, in the allocation query. One that does
 * not, such as ximagesink, lists it first in its caps. */
GlassExtent
glass_window_ask (GstPad *pad, GstCaps *caps)
{
  g_autoptr (GstCaps) current = gst_pad_get_current_caps (pad);
  g_autoptr (GstQuery) query = current ? gst_query_new_allocation (current, FALSE) : NULL;
  const GstStructure *fields = NULL;
  guint index, width, height;
  GlassExtent size;

  if (query && gst_pad_query (pad, query) &&
      gst_query_find_allocation_meta (query, GST_VIDEO_OVERLAY_COMPOSITION_META_API_TYPE, &index))
    gst_query_parse_nth_allocation_meta (query, index, &fields);
  if (fields && gst_structure_get_uint (fields, "width", &width) &&
      gst_structure_get_uint (fields, "height", &height) && width > 0 && height > 0)
    return (GlassExtent){width, height};

  fields = gst_caps_get_size (caps) > 0 ? gst_caps_get_structure (caps, 0) : NULL;
  if (fields && gst_structure_get_int (fields, "width", &size.width) &&
      gst_structure_get_int (fields, "height", &size.height))
    return size;
  return (GlassExtent){0};
}
