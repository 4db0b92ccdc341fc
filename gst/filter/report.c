/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/report.h"

void
glass_stats_add (GlassStats *stats, GstClockTime render_time, GstClockTime budget)
{
  guint step = lrint (log2 (MAX (render_time, 1)) * GLASS_STATS_STEPS_PER_OCTAVE);

  stats->counts[MIN (step, G_N_ELEMENTS (stats->counts) - 1)]++;
  stats->n_drawn++;
  stats->n_slow += render_time > budget;
  stats->longest = MAX (stats->longest, render_time);
}

static GstClockTime
percentile (const GlassStats *stats, guint percent)
{
  guint64 count = stats->counts[0];
  guint step = 0;

  while (count * 100 < stats->n_drawn * percent)
    count += stats->counts[++step];
  return MIN (exp2 ((double) step / GLASS_STATS_STEPS_PER_OCTAVE), stats->longest);
}

GstStructure *
glass_stats_describe (const GlassStats *stats)
{
  /* clang-format off */
  return gst_structure_new ("glass-stats",
      "frames", G_TYPE_UINT64, stats->n_drawn,
      "late-frames", G_TYPE_UINT64, stats->n_slow + stats->n_dropped,
      "dropped-frames", G_TYPE_UINT64, stats->n_dropped,
      "render-time-median", G_TYPE_UINT64, percentile (stats, 50),
      "render-time-p99", G_TYPE_UINT64, percentile (stats, 99),
      "render-time-max", G_TYPE_UINT64, stats->longest,
      NULL);
  /* clang-format on */
}

static void
add_glass (GValue *glasses, const char *name, GlassRect rect, double presence)
{
  GValue glass = G_VALUE_INIT;

  /* clang-format off */
  g_value_take_boxed (g_value_init (&glass, GST_TYPE_STRUCTURE), gst_structure_new ("glass",
      "name", G_TYPE_STRING, name,
      "x", G_TYPE_DOUBLE, (double) rect.x,
      "y", G_TYPE_DOUBLE, (double) rect.y,
      "width", G_TYPE_DOUBLE, (double) rect.width,
      "height", G_TYPE_DOUBLE, (double) rect.height,
      "presence", G_TYPE_DOUBLE, presence,
      NULL));
  /* clang-format on */
  gst_value_array_append_and_take_value (glasses, &glass);
}

GstStructure *
glass_report_frame (const GlassFrameState *state, GstClockTime stream_time,
                    GlassBackendKind backend, GstClockTime render_time)
{
  GstStructure *message = gst_structure_new (
      "glass-frame", "stream-time", G_TYPE_UINT64, stream_time, "render-time", G_TYPE_UINT64,
      render_time, "backend", G_TYPE_STRING, backend == GLASS_BACKEND_GL ? "gl" : "cpu", NULL);
  GValue glasses = G_VALUE_INIT;

  g_value_init (&glasses, GST_TYPE_ARRAY);
  for (const GlassPose *pose = state->poses; pose < state->poses + state->n_poses; pose++) {
    add_glass (&glasses, pose->name, glass_pose_outline (pose, &state->frame),
               pose->settings.presence);
    if (pose->settings.role == GLASS_ROLE_TAB_BAR) {
      g_autofree char *name = g_strconcat (pose->name, ".lens", NULL);

      add_glass (&glasses, name, glass_pose_lens (pose, &state->frame), pose->settings.presence);
    }
  }
  gst_structure_take_value (message, "glasses", &glasses);
  return message;
}
