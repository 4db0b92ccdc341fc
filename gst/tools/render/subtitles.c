/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "subtitles.h"

#include "media/source.h"
#include "media/staging.h"
#include "messages.h"
#include "pipeline.h"

/* subparse would guess at another encoding, and loses the last cue of UTF-16. */
static char *
read_as_utf8 (const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GMappedFile) file =
      source_check_file (path, &error) ? g_mapped_file_new (path, FALSE, &error) : NULL;

  if (!file)
    fail ("Cannot read %s: %s", path, error->message);

  const char *bytes = g_mapped_file_get_contents (file);
  gsize size = g_mapped_file_get_length (file);
  gboolean is_utf16 =
      size >= 2 && (memcmp (bytes, "\xff\xfe", 2) == 0 || memcmp (bytes, "\xfe\xff", 2) == 0);
  char *text = g_convert (bytes, size, "UTF-8", is_utf16 ? "UTF-16" : "UTF-8", NULL, NULL, NULL);

  if (!text)
    fail ("Cannot read %s: It is not text in UTF-8 or UTF-16. Convert it, as with iconv -f "
          "WINDOWS-1252",
          path);
  return text;
}

GstElement *
subtitles_add (GstElement *pipeline, const char *path)
{
  g_autoptr (GPtrArray) buffers = buffers_new ();
  char *text = read_as_utf8 (path);

  g_ptr_array_add (buffers, gst_buffer_new_wrapped (text, strlen (text)));
  GST_BUFFER_OFFSET (buffers->pdata[0]) = 0;

  GstElement *source = pipeline_add_buffers (pipeline, NULL, buffers);
  GstElement *parser = pipeline_add (pipeline, "subparse");

  g_object_set (source, "format", GST_FORMAT_BYTES, NULL);
  gst_element_link (source, parser);
  return parser;
}

void
subtitles_check (const char *path)
{
  GstElement *pipeline = gst_pipeline_new (NULL), *sink = pipeline_add (pipeline, "fakesink");
  g_autoptr (GstSample) first = NULL;

  gst_element_link (subtitles_add (pipeline, path), sink);
  gst_element_set_state (pipeline, GST_STATE_PAUSED);
  gst_element_get_state (pipeline, NULL, NULL, GST_CLOCK_TIME_NONE);
  g_object_get (sink, "last-sample", &first, NULL);
  if (!first)
    fail ("Cannot read %s: It has no subtitles in SRT, WebVTT or another format that GStreamer's "
          "subparse reads. For ASS, convert it to SRT",
          path);
  pipeline_free (pipeline);
  staging_protect (path);
}
