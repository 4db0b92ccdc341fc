/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "text/input.h"

#include "text/debug.h"

/* The file's name, for messages. */
static char *
dup_name (GstPad *pad)
{
  g_autoptr (GstQuery) query = gst_query_new_uri ();
  g_autofree char *uri = NULL;

  if (gst_pad_peer_query (pad, query))
    gst_query_parse_uri (query, &uri);
  return (uri && gst_uri_is_valid (uri) ? gst_uri_get_location (uri) : NULL)
             ?: g_strdup ("subtitles");
}

static char *
dup_text (GstBuffer *buffer)
{
  gsize size = MIN (gst_buffer_get_size (buffer), GLASS_MAX_SUBTITLE_BYTES);
  g_autofree char *bytes = g_malloc0 (size + 1);

  gst_buffer_extract (buffer, 0, bytes, size);
  return g_utf8_make_valid (bytes, -1);
}

static void
read_part (GstPad *pad, GstBuffer *buffer, GlassCues *cues)
{
  g_autofree char *text = dup_text (buffer), *warnings = NULL;
  /* Only a WebVTT track's first buffer need have the signature. */
  g_autofree char *whole =
      g_strconcat (text[strspn (text, "\ufeff")] == '[' ? "" : "WEBVTT\n\n", text, NULL);

  if (glass_cues_read (cues, whole, "the track", &warnings, NULL) && warnings)
    GST_ELEMENT_WARNING (GST_PAD_PARENT (pad), STREAM, FORMAT, ("%s", warnings), (NULL));
}

GlassCueSyntax
glass_text_read_caps (GstPad *pad, GstCaps *caps, GlassCues *cues)
{
  const GstStructure *structure = gst_caps_get_structure (caps, 0);
  g_autoptr (GstBuffer) header = NULL;

  /* The track before may have had styles of the same names. */
  g_hash_table_remove_all (cues->top_styles);
  if (gst_structure_has_name (structure, "text/x-raw"))
    return g_strcmp0 (gst_structure_get_string (structure, "format"), "pango-markup") == 0
               ? GLASS_CUE_MARKUP
               : GLASS_CUE_PLAIN;
  if (g_str_has_prefix (gst_structure_get_name (structure), "application/x-subtitle"))
    return GLASS_CUE_WEBVTT;
  if (gst_structure_get (structure, "codec_data", GST_TYPE_BUFFER, &header, NULL))
    read_part (pad, header, cues);
  return GLASS_CUE_ASS;
}

/* Matroska's WebVTT has the file's header in its caps, and word times that count from the cue.
 * WebM's has none, and begins with a line for the cue's name and one for its settings. */
static gboolean
read_matroska_webvtt (const GstStructure *caps, GlassCue *cue, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", 3);
  gboolean is_webm = !gst_structure_has_field (caps, "codec_data") && g_strv_length (lines) == 3;
  GstClockTimeDiff shift = is_webm ? 0 : cue->start;

  /* Other unknown tracks are pictures, whose bytes are not text. */
  text = g_regex_match_simple ("\ufffd|[\\x01-\\x08\\x0e-\\x1f]", text, 0, 0) ? ""
         : is_webm                                                            ? lines[2]
                                                                              : text;
  *cue = (GlassCue){cue->start - shift, cue->end,
                    .is_at_top = is_webm && glass_cue_is_set_at_top (lines[1])};
  cue->end -= cue->end == GLASS_CUE_OPEN ? 0 : shift;

  gboolean fits = glass_cue_read (cue, text, strlen (text), GLASS_CUE_WEBVTT);

  cue->start += shift;
  cue->end += cue->end == GLASS_CUE_OPEN ? 0 : shift;
  return fits;
}

gboolean
glass_text_read_buffer (GstPad *pad, GstBuffer *buffer, GlassCueSyntax syntax,
                        const GlassCues *header, GlassCues *found)
{
  GstClockTime duration = GST_BUFFER_DURATION (buffer);
  GlassCue cue = {GST_BUFFER_PTS_IS_VALID (buffer) ? MIN (GST_BUFFER_PTS (buffer), G_MAXINT64 / 4)
                                                   : 0,
                  GLASS_CUE_OPEN};
  g_autofree char *text = dup_text (buffer);
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);
  const GstStructure *kind = caps ? gst_caps_get_structure (caps, 0) : NULL;
  gboolean is_matroska = kind && gst_structure_has_name (kind, "application/x-subtitle-unknown");

  /* Other demuxers give WebVTT as parts of a file, which have their own times. */
  if (syntax == GLASS_CUE_WEBVTT && !is_matroska &&
      (strstr (text, "-->") || strstr (text, "WEBVTT"))) {
    read_part (pad, buffer, found);
    return TRUE;
  }
  if (GST_CLOCK_TIME_IS_VALID (duration) && duration > 0)
    cue.end = cue.start + (GstClockTimeDiff) MIN (duration, G_MAXINT64 / 4);

  gboolean fits = is_matroska               ? read_matroska_webvtt (kind, &cue, text)
                  : syntax == GLASS_CUE_ASS ? glass_cues_read_event (header, &cue, text)
                                            : glass_cue_read (&cue, text, strlen (text), syntax);

  g_array_append_val (found->array, cue);
  return fits;
}

void
glass_text_read_file (GstPad *pad, const GByteArray *bytes, GlassCues *cues)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *name = dup_name (pad), *shown = g_filename_display_name (name), *warnings = NULL;
  g_autofree char *text = glass_cues_decode ((char *) bytes->data, bytes->len, NULL, &error);
  gboolean is_read = text && glass_cues_read (cues, text, name, &warnings, &error);

  if (!is_read || cues->n_given == 0)
    GST_ELEMENT_ERROR (
        GST_PAD_PARENT (pad), STREAM, FORMAT,
        ("Cannot read %s: %s%s%.*s", shown,
         error ? error->message : "It has no subtitles in SRT, WebVTT, ASS or Whisper's JSON",
         warnings ? "\n" : "", warnings ? (int) strcspn (warnings, "\n") : 0, warnings ?: ""),
        (NULL));
  else if (warnings)
    GST_ELEMENT_WARNING (GST_PAD_PARENT (pad), STREAM, FORMAT, ("%s", warnings), (NULL));
}
