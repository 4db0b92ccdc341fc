/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "pipeline.h"

#include <gst/app/gstappsrc.h>

#include "messages.h"

GstElement *
pipeline_add (GstElement *pipeline, const char *format, ...)
{
  g_autoptr (GError) error = NULL;
  va_list arguments;

  va_start (arguments, format);

  g_autofree char *description = g_strdup_vprintf (format, arguments);

  va_end (arguments);

  GstElement *added = gst_parse_bin_from_description_full (
      description, strchr (description, '!') != NULL, NULL,
      GST_PARSE_FLAG_FATAL_ERRORS | GST_PARSE_FLAG_NO_SINGLE_ELEMENT_BINS, &error);

  if (!added && g_str_has_prefix (description, "glass"))
    fail ("GStreamer has %s. Install the glass plugin, or name its folder in GST_PLUGIN_PATH",
          error->message);
  if (!added)
    fail ("GStreamer lacks a plugin: %s", error->message);
  gst_bin_add (GST_BIN (pipeline), added);
  return added;
}

static void
push_buffers (GstAppSrc *source, guint n_bytes, gpointer data)
{
  GPtrArray *buffers = data;

  for (guint i = 0; i < buffers->len; i++)
    gst_app_src_push_buffer (source, gst_buffer_ref (buffers->pdata[i]));
  gst_app_src_end_of_stream (source);
}

GstElement *
pipeline_add_buffers (GstElement *pipeline, GstCaps *caps, GPtrArray *buffers)
{
  GstElement *source = pipeline_add (pipeline, "appsrc format=time");

  gst_app_src_set_caps (GST_APP_SRC (source), caps);
  gst_app_src_set_callbacks (GST_APP_SRC (source), &(GstAppSrcCallbacks){push_buffers},
                             g_ptr_array_ref (buffers), (GDestroyNotify) g_ptr_array_unref);
  return source;
}

void
element_add_probe (GstElement *element, const char *pad_name, GstPadProbeType type,
                   GstPadProbeCallback callback, gpointer data, GDestroyNotify destroy)
{
  g_autoptr (GstPad) pad = gst_element_get_static_pad (element, pad_name);

  gst_pad_add_probe (pad, type, callback, data, destroy);
}

static void G_GNUC_NORETURN
fail_with_message (GstMessage *message, const char *input)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *detail = NULL;

  gst_message_parse_error (message, &error, &detail);

  /* "Internal data stream error" names nothing, but the last line of its detail does. */
  const char *reason = detail ? strrchr (detail, '\n') : NULL;
  gboolean is_vague = reason && g_error_matches (error, GST_STREAM_ERROR, GST_STREAM_ERROR_FAILED);
  g_autofree char *cause =
      g_strdup_printf ("%s%s%s", error->message, is_vague ? " " : "", is_vague ? reason + 1 : "");

  if (g_error_matches (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_WRITE) ||
      g_error_matches (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_NO_SPACE_LEFT))
    fail ("Cannot write the output: %s", cause);
  if (input)
    fail_to_read (input, cause);
  fail ("%s", cause);
}

void
pipeline_run (GstElement *pipeline, const RunSettings *settings)
{
  GstMessageType wanted =
      GST_MESSAGE_EOS | GST_MESSAGE_ERROR | (settings->is_quiet ? 0 : GST_MESSAGE_WARNING);

  /* A failure to start is on the bus. */
  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  for (;;) {
    g_autoptr (GstMessage) message =
        gst_bus_timed_pop_filtered (GST_ELEMENT_BUS (pipeline), PIPELINE_TICK, wanted);
    g_autoptr (GError) warning = NULL;

    if (!message) {
      if (settings->on_tick)
        settings->on_tick (pipeline, settings->data);
    } else if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_WARNING) {
      gst_message_parse_warning (message, &warning, NULL);
      warn ("%s", warning->message);
    } else if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR) {
      fail_with_message (message, settings->input);
    } else {
      return;
    }
  }
}

void
pipeline_free (GstElement *pipeline)
{
  gst_element_set_state (pipeline, GST_STATE_NULL);
  gst_object_unref (pipeline);
}

/* Of the latest buffer. */
typedef struct {
  GstClockTime time, duration;
} Timing;

static GstPadProbeReturn
repair_time (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  Timing *latest = data;

  if (GST_IS_EVENT (probe->data)) {
    if (GST_EVENT_TYPE (probe->data) == GST_EVENT_SEGMENT)
      latest->time = GST_CLOCK_TIME_NONE;
    return GST_PAD_PROBE_OK;
  }

  GstClockTime time = GST_BUFFER_PTS (probe->data), duration = GST_BUFFER_DURATION (probe->data);
  gboolean is_first = !GST_CLOCK_TIME_IS_VALID (latest->time);

  if (!GST_CLOCK_TIME_IS_VALID (time) || (!is_first && time <= latest->time)) {
    probe->data = gst_buffer_make_writable (probe->data);
    GST_BUFFER_PTS (probe->data) = time = is_first ? 0 : latest->time + latest->duration;
    GST_BUFFER_DTS (probe->data) = GST_CLOCK_TIME_NONE;
  }
  *latest = (Timing){
      time, GST_CLOCK_TIME_IS_VALID (duration) && duration > 0 ? duration : DEFAULT_FRAME_DURATION};
  return GST_PAD_PROBE_OK;
}

void
element_repair_times (GstElement *element)
{
  element_add_probe (element, "sink",
                     GST_PAD_PROBE_TYPE_BUFFER | GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, repair_time,
                     g_memdup2 (&(Timing){GST_CLOCK_TIME_NONE}, sizeof (Timing)), g_free);
}
