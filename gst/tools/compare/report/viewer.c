/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "report/viewer.h"

#include "media/encoder.h"
#include "media/pipeline.h"

/* A phone's, for the encoder's choice of a level. */
#define USUAL_RATE ((AVRational){60, 1})

typedef struct {
  GstElement *pipeline;
  GstAppSrc *sources[2];
  GstAppSink *sink;
} Viewer;

struct VideoWriter {
  Viewer viewer;
  Muxer *muxer;
  Encoder *encoder; /* From the first frame. */
};

static Viewer
viewer_open (const char *mode)
{
  GstElement *pipeline = gst_pipeline_new (NULL);
  GstElement *compare = pipeline_add (pipeline, "glasscompare post-messages=false mode=%s", mode);
  Viewer viewer = {pipeline, .sink = pipeline_add_sink (pipeline, compare)};

  for (int i = 0; i < 2; i++) {
    viewer.sources[i] = GST_APP_SRC (pipeline_add (pipeline, "appsrc format=time"));
    gst_element_link_pads (GST_ELEMENT (viewer.sources[i]), "src", compare,
                           i ? "render" : "capture");
  }
  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  return viewer;
}

static AVFrame *
viewer_draw (Viewer *viewer, const Picture *capture, const Picture *render, int width, int height,
             double time_s)
{
  for (int i = 0; i < 2; i++) {
    AVFrame *frame = picture_to_frame (i ? render : capture, width, height);

    frame->pts = llround (time_s * GST_SECOND);
    FRAME_DURATION (frame) = 1;
    pipeline_push (viewer->sources[i], frame, USUAL_RATE);
  }
  return pipeline_pull (viewer->sink, TRUE);
}

Picture *
view_pair (const char *mode, const Picture *capture, const Picture *render)
{
  Viewer viewer = viewer_open (mode);
  g_autoptr (AVFrame) view =
      viewer_draw (&viewer, capture, render, capture->width, capture->height, 0);

  pipeline_free (viewer.pipeline);
  return picture_from_frame (view);
}

VideoWriter *
writer_new (const char *mode, const char *name, const char *path)
{
  return g_memdup2 (
      &(VideoWriter){viewer_open (mode), muxer_open (container_for (".mp4"), name, path)},
      sizeof (VideoWriter));
}

void
writer_free (VideoWriter *writer)
{
  pipeline_free (writer->viewer.pipeline);
  g_clear_pointer (&writer->encoder, encoder_free);
  muxer_free (writer->muxer);
  g_free (writer);
}

static void
start (VideoWriter *writer, const AVFrame *view)
{
  const Container *container = writer->muxer->container;
  Format format = format_of (view);
  Choice choice = container_choose (container, NULL, &format, sampling_of (AV_PIX_FMT_YUV420P));
  /* Without a look-ahead, x264 holds few frames. */
  char *for_x264[] = {"crf=16", "preset=superfast", "tune=zerolatency", NULL};
  EncoderSettings settings = {.options =
                                  g_str_equal (choice.codec->name, "libx264") ? for_x264 : NULL};

  format = encoder_format (container, choice, format);
  format.primaries = AVCOL_PRI_BT709;
  format.transfer = AVCOL_TRC_BT709;
  writer->encoder =
      encoder_new (writer->muxer, choice.codec, &settings, &format, TRUE, USUAL_RATE, NULL);
  muxer_start (writer->muxer);
}

void
writer_add (VideoWriter *writer, const Picture *capture, const Picture *render, double time_s,
            double duration_s)
{
  AVFrame *view = viewer_draw (&writer->viewer, capture, render, GST_ROUND_UP_2 (capture->width),
                               GST_ROUND_UP_2 (capture->height), time_s);

  if (!writer->encoder)
    start (writer, view);
  view->pts = llround (time_s * GST_SECOND);
  FRAME_DURATION (view) = llround (MAX (duration_s, 0) * GST_SECOND);
  encoder_write (writer->encoder, view);
}

void
writer_finish (VideoWriter *writer)
{
  encoder_finish (writer->encoder);
  muxer_finish (writer->muxer);
}
