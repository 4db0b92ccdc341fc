/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "media/graph.h"

#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>

#include "media/messages.h"

/* For a smaller frame, waking threads takes longer than the work. Authored. */
#define THREADED_PIXELS (256 * 256)

struct Graph {
  char *description;
  AVFilterGraph *filters;
  AVFilterContext *source, *sink;
};

static int
check (int status)
{
  if (status < 0 && status != AVERROR (EAGAIN) && status != AVERROR_EOF)
    fail ("FFmpeg cannot convert the frames: %s", ffmpeg_error (status));
  return status;
}

/* The whole graph in ffmpeg's syntax: a source for frames like `model`, `filters`, and a sink. */
static char *
describe (const AVFrame *model, const char *filters)
{
  char text[1024] = "";

  if (model->width == 0) {
    av_channel_layout_describe (&model->ch_layout, text, sizeof text);
    return g_strdup_printf (
        "abuffer=time_base=1/%d:sample_rate=%d:sample_fmt=%s:channel_layout='%s',%s,abuffersink",
        model->sample_rate, model->sample_rate, av_get_sample_fmt_name (model->format), text,
        filters);
  }
#if FFMPEG_7_0
  g_snprintf (text, sizeof text, ":colorspace=%d:range=%d", model->colorspace, model->color_range);
#endif
  return g_strdup_printf ("buffer=time_base=1/%d:video_size=%dx%d:pix_fmt=%s%s,%s,buffersink",
                          NANOSECONDS.den, model->width, model->height,
                          av_get_pix_fmt_name (model->format), text, filters);
}

gboolean
graph_suits (const Graph *graph, const AVFrame *frame, const char *filters)
{
  g_autofree char *description = describe (frame, filters);

  return graph && g_str_equal (graph->description, description);
}

Graph *
graph_new (const AVFrame *model, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);

  g_autofree char *filters = g_strdup_vprintf (format, arguments);
  Graph *graph = g_new (Graph, 1);
  AVFilterInOut *inputs = NULL, *outputs = NULL;

  va_end (arguments);
  ffmpeg_forget_error ();
  *graph = (Graph){describe (model, filters), avfilter_graph_alloc ()};
  graph->filters->nb_threads = model->width * model->height < THREADED_PIXELS ? 1 : 0;
  check (avfilter_graph_parse2 (graph->filters, graph->description, &inputs, &outputs));
  check (avfilter_graph_config (graph->filters, NULL));
  for (guint i = 0; i < graph->filters->nb_filters; i++) {
    AVFilterContext *filter = graph->filters->filters[i];

    graph->source = filter->nb_inputs == 0 ? filter : graph->source;
    graph->sink = filter->nb_outputs == 0 ? filter : graph->sink;
  }
  return graph;
}

void
graph_free (Graph *graph)
{
  avfilter_graph_free (&graph->filters);
  g_free (graph->description);
  g_free (graph);
}

void
graph_push (Graph *graph, AVFrame *frame)
{
  ffmpeg_forget_error ();
  check (av_buffersrc_add_frame (graph->source, frame));
  frame_free (frame);
}

AVFrame *
graph_pull (Graph *graph)
{
  g_autoptr (AVFrame) frame = av_frame_alloc ();

  return check (av_buffersink_get_frame (graph->sink, frame)) < 0 ? NULL : g_steal_pointer (&frame);
}
