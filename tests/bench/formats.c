/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The same glass on other kinds of video. */
#include "bench.h"

#define N_FRAMES 30
#define FPS 30

/* Each is placed by the frame's size, so that it fits any. */
static const struct {
  const char *name, *glass;
} glasses[] = {
    {"title", "label=\"Ada Lovelace\" sublabel=Mathematician fit-content=true anchor=bottom-left"},
    {"card", "role=panel anchor=center"},
    {"backdrop", "role=control-center"},
};

static char *
element_for (guint glass)
{
  return g_strdup_printf ("glassfilter n-threads=1 %s", glasses[glass].glass);
}

void
bench_hdr (Bench *bench)
{
  static const char *const colorimetries[] = {"bt709", "bt2100-hlg", "bt2100-pq"};

  for (guint row = 0, n_printed = 0; row < G_N_ELEMENTS (glasses); row++) {
    g_autofree char *element = element_for (row);
    Job jobs[G_N_ELEMENTS (colorimetries)];

    if (!bench_wants (bench, "hdr", glasses[row].name))
      continue;
    if (n_printed++ == 0)
      bench_print_heading (bench, "SDR in ms; HLG; PQ");
    g_print ("| `%s` |", glasses[row].name);
    for (int set = 0; set < bench->n_sets; set++) {
      for (guint i = 0; i < G_N_ELEMENTS (jobs); i++)
        jobs[i] = (Job){element,
                        GST_VIDEO_FORMAT_P010_10LE,
                        1920,
                        1080,
                        N_FRAMES,
                        FPS,
                        .kernels = bench->sets[set]->name,
                        .colorimetry = colorimetries[i]};
      stopwatch_race (jobs, G_N_ELEMENTS (jobs), bench->n_rounds);

      double sdr_ms = stopwatch_cpu_ms (jobs, 50);

      g_print (" %.2f; %.1fx; %.1fx |", sdr_ms, stopwatch_cpu_ms (&jobs[1], 50) / sdr_ms,
               stopwatch_cpu_ms (&jobs[2], 50) / sdr_ms);
    }
    g_print ("\n");
  }
}

void
bench_formats (Bench *bench)
{
  static const char *const formats[] = {"NV12",      "I420", "YUY2", "Y444",   "P010_10LE",
                                        "I422_10LE", "BGRA", "RGB",  "ARGB64", "GRAY8"};

  for (guint row = 0, n_printed = 0; row < G_N_ELEMENTS (formats); row++) {
    if (!bench_wants (bench, "formats", formats[row]))
      continue;
    if (n_printed++ == 0)
      g_print ("\n| 360p; 4K; the first frame at 4K | `title` | `card` | `backdrop` "
               "|\n|---|---|---|---|\n");
    g_print ("| `%s` |", formats[row]);
    for (guint glass = 0; glass < G_N_ELEMENTS (glasses); glass++) {
      g_autofree char *element = element_for (glass);
      Job jobs[2] = {{element, gst_video_format_from_string (formats[row]), 640, 360, N_FRAMES / 3,
                      FPS, .kernels = bench->sets[bench->n_sets - 1]->name}};

      jobs[1] = jobs[0];
      jobs[1].width = 3840;
      jobs[1].height = 2160;
      stopwatch_race (jobs, 2, bench->n_rounds);
      g_print (" %.2f; %.1f; %.0f |", stopwatch_cpu_ms (&jobs[0], 50),
               stopwatch_cpu_ms (&jobs[1], 50), jobs[1].cpu_ms[0]);
    }
    g_print ("\n");
  }
}
