/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* GL at 1080p beside a glshader that only copies: the driver, the parity with the CPU, and the
 * times. It uses whatever GL the environment gives; with no display, a device's through EGL. */
#include <gst/gl/gl.h>
#include <gst/gl/gstglfuncs.h>
#include <math.h>

#include "now.h"

#define WARM_FRAMES 3
#define TIMED_FRAMES 20
/* The rows take turns, and each keeps its best, so that a busy spell falls on no row alone. */
#define ROUNDS 5
/* In levels rms, of the bytes that the glass changes. */
#define MAX_PARITY_ERROR 1.0

#define CAPS "format=RGBA,width=1920,height=1080"
#define CAPSULES                                                                                   \
  "glassfilter rectangle=<510,880,900,140> glass1::rectangle=<720,60,480,132> "                    \
  "glass2::rectangle=<60,60,132,132> glass3::rectangle=<1728,60,132,132>"

static const struct {
  const char *name, *filter, *colorimetry;
} rows[] = {
    {"No filter", "identity", "sRGB"},
    {"`glshader`, copying only", "glshader", "sRGB"},
    {"Four capsules", CAPSULES, "sRGB"},
    {"Four capsules on HLG", CAPSULES, "1:1:15:7"},
    {"A card", "glassfilter role=panel", "sRGB"},
    {"`control-center`", "glassfilter role=control-center", "sRGB"},
};

typedef struct {
  int n_frames;
  double clock_ms; /* For a frame of the whole pipeline. */
  double gpu_ms;   /* For the filter alone; 0 where GL has no timer queries. */
  GstGLQuery query;
  char driver[256];
} Timing;

static void
start_frame (GstGLContext *context, gpointer data)
{
  Timing *timing = data;

  gst_gl_query_init (&timing->query, context, GST_GL_QUERY_TIME_ELAPSED);
  gst_gl_query_start (&timing->query);
}

static void
finish_frame (GstGLContext *context, gpointer data)
{
  const GstGLFuncs *gl = context->gl_vtable;
  Timing *timing = data;

  gst_gl_query_end (&timing->query);
  gl->Finish ();
  if (++timing->n_frames > WARM_FRAMES)
    timing->gpu_ms += gst_gl_query_result (&timing->query) / 1e6 / TIMED_FRAMES;
  gst_gl_query_unset (&timing->query);
  if (timing->n_frames == WARM_FRAMES || timing->n_frames == WARM_FRAMES + TIMED_FRAMES)
    timing->clock_ms = now_ms (CLOCK_MONOTONIC) / TIMED_FRAMES - timing->clock_ms;
  g_snprintf (timing->driver, sizeof timing->driver, "%s, %s", gl->GetString (GL_RENDERER),
              gl->GetString (GL_VERSION));
}

static GstPadProbeReturn
on_frame (GstPad *pad, GstPadProbeInfo *info, gpointer timing)
{
  GstGLBaseMemory *memory = (GstGLBaseMemory *) gst_buffer_peek_memory (info->data, 0);

  gst_gl_context_thread_add (memory->context, GST_PAD_IS_SINK (pad) ? start_frame : finish_frame,
                             timing);
  return GST_PAD_PROBE_OK;
}

/* Returns the last frame. With a `timing`, the filter must have a name of `filter`. */
static GstSample *
run (const char *line, Timing *timing)
{
  GError *error = NULL;
  g_autoptr (GstElement) pipeline =
      gst_parse_launch_full (line, NULL, GST_PARSE_FLAG_FATAL_ERRORS, &error);

  if (!pipeline)
    g_error ("%s", error->message);
  gst_object_ref_sink (pipeline);

  g_autoptr (GstElement) sink = gst_bin_get_by_name (GST_BIN (pipeline), "sink");
  g_autoptr (GstElement) filter = gst_bin_get_by_name (GST_BIN (pipeline), "filter");
  GstSample *sample = NULL;

  for (GList *pad = timing ? filter->pads : NULL; pad; pad = pad->next)
    gst_pad_add_probe (pad->data, GST_PAD_PROBE_TYPE_BUFFER, on_frame, timing, NULL);
  gst_element_set_state (pipeline, GST_STATE_PLAYING);

  /* A warning would be the CPU standing in. */
  g_autoptr (GstMessage) message =
      gst_bus_timed_pop_filtered (GST_ELEMENT_BUS (pipeline), 120 * GST_SECOND,
                                  GST_MESSAGE_EOS | GST_MESSAGE_ERROR | GST_MESSAGE_WARNING);

  if (!timing)
    g_object_get (sink, "last-sample", &sample, NULL);
  gst_element_set_state (pipeline, GST_STATE_NULL);
  if (!message || GST_MESSAGE_TYPE (message) != GST_MESSAGE_EOS)
    g_error ("%s did not finish: %s", line, gst_info_strdup_printf ("%" GST_PTR_FORMAT, message));
  return sample;
}

static Timing
time_row (guint row)
{
  g_autofree char *line = g_strdup_printf (
      "gltestsrc num-buffers=%d ! video/x-raw(memory:GLMemory)," CAPS ",colorimetry=(string)%s "
      "! %s name=filter ! fakesink name=sink",
      WARM_FRAMES + TIMED_FRAMES, rows[row].colorimetry, rows[row].filter);
  Timing timing = {0};

  run (line, &timing);
  return timing;
}

static GBytes *
draw_waves (guint row, const char *filter, const char *backend)
{
  g_autofree char *line = g_strdup_printf (
      "glasstestsrc pattern=waves num-buffers=1 ! videoconvert ! video/x-raw," CAPS
      " ! capssetter caps=\"video/x-raw,colorimetry=(string)%s\" ! %s %s ! fakesink name=sink",
      rows[row].colorimetry, filter, backend);
  g_autoptr (GstSample) sample = run (line, NULL);
  gpointer data;
  gsize size;

  gst_buffer_extract_dup (gst_sample_get_buffer (sample), 0, G_MAXSIZE, &data, &size);
  return g_bytes_new_take (data, size);
}

static double
parity_error (guint row)
{
  g_autoptr (GBytes) bare = draw_waves (row, "identity", "");
  g_autoptr (GBytes) on_cpu = draw_waves (row, rows[row].filter, "backend=cpu");
  g_autoptr (GBytes) on_gl = draw_waves (row, rows[row].filter, "backend=gl");
  const guint8 *before = g_bytes_get_data (bare, NULL), *cpu = g_bytes_get_data (on_cpu, NULL),
               *gl = g_bytes_get_data (on_gl, NULL);
  double squares = 0, n_changed = 0;

  for (gsize i = 0; i < g_bytes_get_size (bare); i++) {
    squares += (cpu[i] - gl[i]) * (cpu[i] - gl[i]);
    n_changed += cpu[i] != before[i];
  }
  return sqrt (squares / n_changed);
}

int
main (int argc, char **argv)
{
  Timing best[G_N_ELEMENTS (rows)];
  gboolean agree = TRUE;

  if (!g_getenv ("DISPLAY") && !g_getenv ("WAYLAND_DISPLAY"))
    g_setenv ("GST_GL_WINDOW", "egl-device", FALSE);
  gst_init (&argc, &argv);

  for (int round = 0; round < ROUNDS; round++)
    for (guint row = 0; row < G_N_ELEMENTS (rows); row++) {
      Timing timing = time_row (row);

      if (round == 0 || timing.clock_ms < best[row].clock_ms)
        best[row] = timing;
    }

  g_print ("%s\n\n| 1080p RGBA | Filter, ms | Pipeline, ms | From the CPU's, levels rms "
           "|\n|---|---|---|---|\n",
           best->driver);
  for (guint row = 0; row < G_N_ELEMENTS (rows); row++) {
    double error = g_str_has_prefix (rows[row].filter, "glassfilter") ? parity_error (row) : 0;

    g_print ("| %s | %.3f | %.2f |", rows[row].name, best[row].gpu_ms, best[row].clock_ms);
    g_print (g_str_has_prefix (rows[row].filter, "glassfilter") ? " %.2f |\n" : " |\n", error);
    agree &= error < MAX_PARITY_ERROR;
  }
  return !agree;
}
