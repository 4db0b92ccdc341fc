/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/report.h"

#include "filter/debug.h"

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
add_glass (GValue *glasses, const GlassOutline *outline)
{
  g_autofree char *name = g_strjoin (".", outline->glass, outline->part, NULL);
  GlassRect rect = outline->rect;
  GValue glass = G_VALUE_INIT;

  /* clang-format off */
  g_value_take_boxed (g_value_init (&glass, GST_TYPE_STRUCTURE), gst_structure_new ("glass",
      "name", G_TYPE_STRING, name,
      "x", G_TYPE_DOUBLE, (double) rect.x,
      "y", G_TYPE_DOUBLE, (double) rect.y,
      "width", G_TYPE_DOUBLE, (double) rect.width,
      "height", G_TYPE_DOUBLE, (double) rect.height,
      "presence", G_TYPE_DOUBLE, outline->presence,
      NULL));
  /* clang-format on */
  gst_value_array_append_and_take_value (glasses, &glass);
}

void
glass_report_frame (gpointer element, GlassEngine *engine, GstClockTime stream_time,
                    GlassBackendKind backend, GstClockTime render_time)
{
  GstStructure *message = gst_structure_new (
      "glass-frame", "stream-time", G_TYPE_UINT64, stream_time, "render-time", G_TYPE_UINT64,
      render_time, "backend", G_TYPE_STRING, backend == GLASS_BACKEND_GL ? "gl" : "cpu", NULL);
  g_autoptr (GArray) outlines = g_array_new (FALSE, FALSE, sizeof (GlassOutline));
  GValue glasses = G_VALUE_INIT;

  g_value_init (&glasses, GST_TYPE_ARRAY);
  glass_engine_list_outlines (engine, outlines);
  for (guint i = 0; i < outlines->len; i++)
    add_glass (&glasses, &g_array_index (outlines, GlassOutline, i));
  gst_structure_take_value (message, "glasses", &glasses);
  gst_element_post_message (element, gst_message_new_element (element, message));
}

void
glass_report_warning (gpointer element, const GError *warning)
{
  gst_element_message_full (element, GST_MESSAGE_WARNING, warning->domain, warning->code,
                            g_strdup (warning->message), NULL, __FILE__, GST_FUNCTION, __LINE__);
}

void
glass_report_event (gpointer element, const GlassEvent *event, gboolean is_live)
{
  static const char *const kinds[] = {[GLASS_EVENT_PRESS] = "glass-press",
                                      [GLASS_EVENT_RELEASE] = "glass-release",
                                      [GLASS_EVENT_ITEM] = "glass-item-chosen"};
  const char *kind = event->kind == GLASS_EVENT_CHANGE ? event->drag->message : kinds[event->kind];

  if (!kind)
    return;

  GstStructure *message = gst_structure_new (
      kind, "name", G_TYPE_STRING, event->name, "stream-time", G_TYPE_UINT64,
      glass_clock_time (event->touch.time_s), "live", G_TYPE_BOOLEAN, is_live, NULL);

  if (event->kind == GLASS_EVENT_ITEM)
    gst_structure_set (message, "index", G_TYPE_INT, (int) event->value, NULL);
  else if (event->kind != GLASS_EVENT_CHANGE)
    gst_structure_set (message, "x", G_TYPE_DOUBLE, event->touch.x, "y", G_TYPE_DOUBLE,
                       event->touch.y, NULL);
  else if (event->drag->type == G_TYPE_DOUBLE)
    gst_structure_set (message, event->drag->key, G_TYPE_DOUBLE, event->value, NULL);
  else
    gst_structure_set (message, event->drag->key, event->drag->type, (int) event->value, NULL);
  if (event->kind == GLASS_EVENT_RELEASE)
    gst_structure_set (message, "inside", G_TYPE_BOOLEAN, event->value != 0, NULL);
  GST_DEBUG_OBJECT (element, "%" GST_PTR_FORMAT, message);
  gst_element_post_message (element, gst_message_new_element (element, message));
}

void
glass_report_settled (gpointer element, double stream_s)
{
  GstStructure *message = gst_structure_new ("glass-settled", "stream-time", G_TYPE_UINT64,
                                             glass_clock_time (stream_s), NULL);

  gst_element_post_message (element, gst_message_new_element (element, message));
}
