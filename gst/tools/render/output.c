/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "output.h"

#include "media/staging.h"
#include "messages.h"
#include "pipeline.h"

/* A clock that counts the frames of every usual rate exactly. */
#define VIDEO_TICKS_PER_S 120000

Output
output_add (GstElement *pipeline, const Container *container, const char *path)
{
  Output output = {container, pipeline, pipeline_add (pipeline, "%s", container->muxer)};
  GstElement *sink = pipeline_add (pipeline, "filesink");
  g_autoptr (GError) error = NULL;

  if (container->family == CONTAINER_QUICKTIME)
    g_object_set (output.muxer, "movie-timescale", VIDEO_TICKS_PER_S, NULL);
  if (container->is_for_the_web) {
    const char *scratch = staging_add_scratch (path, &error);

    if (!scratch)
      fail ("%s", error->message);
    g_object_set (output.muxer, "faststart", TRUE, "faststart-file", scratch, NULL);
  }
  g_object_set (sink, "location", path, NULL);
  gst_element_link (output.muxer, sink);
  return output;
}

/* Takes out what was true only of the input. Its chapters are set on the muxer instead. */
static GstPadProbeReturn
filter_metadata (GstPad *pad, GstPadProbeInfo *probe, gpointer unused)
{
  static const char *const outdated[] = {GST_TAG_IMAGE_ORIENTATION, GST_TAG_CONTAINER_FORMAT,
                                         GST_TAG_EXTENDED_COMMENT, GST_TAG_PRIVATE_DATA};
  GstTagList *tags;

  if (GST_EVENT_TYPE (probe->data) == GST_EVENT_TOC)
    return GST_PAD_PROBE_DROP;
  if (GST_EVENT_TYPE (probe->data) != GST_EVENT_TAG)
    return GST_PAD_PROBE_OK;
  gst_event_parse_tag (probe->data, &tags);
  tags = gst_tag_list_copy (tags);
  for (guint i = 0; i < G_N_ELEMENTS (outdated); i++)
    gst_tag_list_remove_tag (tags, outdated[i]);
  /* In Matroska, a track with no language is English. */
  if (gst_tag_list_get_scope (tags) == GST_TAG_SCOPE_STREAM)
    gst_tag_list_add (tags, GST_TAG_MERGE_KEEP, GST_TAG_LANGUAGE_CODE, "und", NULL);
  gst_event_unref (probe->data);
  probe->data = gst_event_new_tag (tags);
  return GST_PAD_PROBE_OK;
}

void
output_add_track (const Output *output, GstElement *last, const char *kind)
{
  g_autofree char *template = g_strconcat (kind, "_%u", NULL);
  g_autoptr (GstPad) track = gst_element_request_pad_simple (output->muxer, template);
  /* No limit: the muxer waits for its slowest track, which the demuxer may give any time later. */
  GstElement *queue =
      pipeline_add (output->pipeline, "queue max-size-time=0 max-size-buffers=0 max-size-bytes=0");
  g_autoptr (GstPad) source = gst_element_get_static_pad (queue, "src");

  if (output->container->family == CONTAINER_QUICKTIME && g_str_equal (kind, "video"))
    g_object_set (track, "trak-timescale", VIDEO_TICKS_PER_S, NULL);
  gst_pad_set_offset (source, -(gint64) output->start);
  element_add_probe (queue, "sink", GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, filter_metadata, NULL,
                     NULL);
  gst_pad_link (source, track);
  if (!gst_element_link (last, queue))
    fail ("Cannot write a %s track to %s", kind, output->container->suffix);
}
