/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "subtitles.h"

#include "engine.h"
#include "media/demuxer.h"
#include "media/messages.h"
#include "media/staging.h"
#include "pipeline.h"

static char *
read_as_utf8 (const char *path, const char *encoding)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GMappedFile) file =
      check_file (path, &error) ? g_mapped_file_new (path, FALSE, &error) : NULL;

  if (!file)
    fail ("Cannot read %s: %s", path, error->message);

  char *text = glass_cues_decode (g_mapped_file_get_contents (file),
                                  g_mapped_file_get_length (file), encoding, &error);

  if (!text)
    fail ("Cannot read %s%s%s: %s", path, encoding ? " as " : "", encoding ?: "", error->message);
  return text;
}

static void
push_file (GstAppSrc *source, guint n_bytes, gpointer text)
{
  /* A buffer cannot be empty, so it ends in a new line. */
  gst_app_src_push_buffer (
      source, gst_buffer_new_wrapped (g_strconcat (text, "\n", NULL), strlen (text) + 1));
  gst_app_src_end_of_stream (source);
}

GstElement *
subtitles_add (GstElement *pipeline, const Options *options)
{
  GstElement *source = pipeline_add (pipeline, "appsrc format=bytes caps=application/x-subtitle");
  g_autofree char *name = g_uri_escape_string (options->subtitles, "/", FALSE);
  g_autofree char *uri = g_strconcat ("appsrc://", name, NULL);

  /* The overlay parses the text, and queries this URI to name the file in its messages. */
  gst_uri_handler_set_uri (GST_URI_HANDLER (source), uri, NULL);
  gst_app_src_set_callbacks (GST_APP_SRC (source), &(GstAppSrcCallbacks){push_file},
                             read_as_utf8 (options->subtitles, options->subtitles_encoding),
                             g_free);
  staging_protect (options->subtitles);
  return source;
}
