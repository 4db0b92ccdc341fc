/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The four-capsule scene at 1080p on GL, beside a glshader that only copies, in the same pipeline.
 * It uses whatever GL the environment gives; with no display, Mesa's through EGL. */
#include <gst/gl/gl.h>
#include <gst/gl/gstglfuncs.h>

#include "now.h"

#define WARM_FRAMES 3
#define TIMED_FRAMES 20
/* The rows take turns, and each keeps its best, so that a busy spell falls on no row alone. */
#define ROUNDS 5
/* On llvmpipe, the pipeline with glass may cost this many times the one with the copy. */
#define MAX_TIMES_THE_COPY 1.5

#define CAPSULES                                                                                   \
  "glassfilter rectangle=<510,880,900,140> glass1::rectangle=<720,60,480,132> "                    \
  "glass2::rectangle=<60,60,132,132> glass3::rectangle=<1728,60,132,132>"

typedef struct {
  int n_frames;
  double cpu_ms, clock_ms; /* For a frame. */
  char renderer[128];
} Timing;

static void
finish (GstGLContext *context, gpointer data)
{
  Timing *timing = data;

  context->gl_vtable->Finish ();
  g_strlcpy (timing->renderer, (const char *) context->gl_vtable->GetString (GL_RENDERER),
             sizeof timing->renderer);
}

static void
on_frame (GstElement *sink, GstBuffer *buffer, GstPad *pad, Timing *timing)
{
  GstGLBaseMemory *memory = (GstGLBaseMemory *) gst_buffer_peek_memory (buffer, 0);

  gst_gl_context_thread_add (memory->context, finish, timing);
  timing->n_frames++;
  if (timing->n_frames == WARM_FRAMES || timing->n_frames == WARM_FRAMES + TIMED_FRAMES) {
    timing->cpu_ms = now_ms (CLOCK_PROCESS_CPUTIME_ID) / TIMED_FRAMES - timing->cpu_ms;
    timing->clock_ms = now_ms (CLOCK_MONOTONIC) / TIMED_FRAMES - timing->clock_ms;
  }
}

static Timing
time_pipeline (const char *filter)
{
  g_autofree char *line = g_strdup_printf (
      "gltestsrc num-buffers=%d ! video/x-raw(memory:GLMemory),format=RGBA,width=1920,height=1080 "
      "! %s ! fakesink name=sink signal-handoffs=true",
      WARM_FRAMES + TIMED_FRAMES, filter);
  g_autoptr (GstElement) pipeline = gst_object_ref_sink (gst_parse_launch (line, NULL));
  g_autoptr (GstElement) sink = gst_bin_get_by_name (GST_BIN (pipeline), "sink");
  Timing timing = {0};

  g_signal_connect (sink, "handoff", G_CALLBACK (on_frame), &timing);
  gst_element_set_state (pipeline, GST_STATE_PLAYING);

  /* A warning would be the CPU standing in. */
  g_autoptr (GstMessage) message =
      gst_bus_timed_pop_filtered (GST_ELEMENT_BUS (pipeline), 120 * GST_SECOND,
                                  GST_MESSAGE_EOS | GST_MESSAGE_ERROR | GST_MESSAGE_WARNING);

  gst_element_set_state (pipeline, GST_STATE_NULL);
  if (!message || GST_MESSAGE_TYPE (message) != GST_MESSAGE_EOS)
    g_error ("%s did not finish: %s", line, gst_info_strdup_printf ("%" GST_PTR_FORMAT, message));
  return timing;
}

enum {
  SOURCE,
  COPY,
  GLASS,
  BACKDROP,
  N_ROWS
};

static const struct {
  const char *name, *filter;
} rows[N_ROWS] = {
    [SOURCE] = {"no filter", "identity"},
    [COPY] = {"glshader, copy only", "glshader"},
    [GLASS] = {"glassfilter, four capsules", CAPSULES},
    [BACKDROP] = {"glassfilter, control-center", "glassfilter role=control-center"},
};

int
main (int argc, char **argv)
{
  Timing best[N_ROWS];

  if (!g_getenv ("DISPLAY") && !g_getenv ("WAYLAND_DISPLAY"))
    g_setenv ("GST_GL_WINDOW", "egl-device", FALSE);
  gst_init (&argc, &argv);

  for (int round = 0; round < ROUNDS; round++)
    for (int row = 0; row < N_ROWS; row++) {
      Timing timing = time_pipeline (rows[row].filter);

      if (round == 0 || timing.cpu_ms < best[row].cpu_ms)
        best[row] = timing;
    }

  g_print ("GL renderer: %s\n", best[GLASS].renderer);
  g_print ("%-28s %8s %8s %8s\n", "1080p RGBA, with gltestsrc", "CPU ms", "clock ms", "x copy");
  for (int row = 0; row < N_ROWS; row++)
    g_print ("%-28s %8.2f %8.2f %8.2f\n", rows[row].name, best[row].cpu_ms, best[row].clock_ms,
             best[row].cpu_ms / best[COPY].cpu_ms);
  return strstr (best[GLASS].renderer, "llvmpipe") &&
         best[GLASS].cpu_ms > MAX_TIMES_THE_COPY * best[COPY].cpu_ms;
}
