/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "source.h"

#include <libavutil/imgutils.h>

#include "media/failure.h"

static void
follow_reader (Source *source)
{
  const Reader *reader = source->reader;

  g_clear_pointer (&source->picture, picture_unref);
  source->time_s = SECONDS (reader->frame->pts);
  source->next_s = reader->next ? SECONDS (reader->next->pts) : INFINITY;
}

void
source_advance (Source *source)
{
  frame_free (reader_take (source->reader));
  follow_reader (source);
}

void
source_seek (Source *source, double time_s)
{
  if (source->is_still)
    return;
  reader_seek (source->reader, llround (CLAMP (time_s, 0, G_MAXINT) * GST_SECOND));
  follow_reader (source);
}

static gboolean
open_file (Source *source, const char *path, GError **error)
{
  /* It is read more than once, so it cannot be a pipe. */
  if (!check_file (path, error) || !(source->reader = reader_open (path, FALSE, error)))
    return FALSE;

  const AVFrame *first = source->reader->frame;
  Format stored = format_upright (first, NULL);
  Format shown = format_in_srgb (format_with_square_pixels (stored), FALSE);

  if (shown.width > GLASS_MAX_FRAME_PX)
    return FAIL (error, "Its frames are over the limit of %d px a side", GLASS_MAX_FRAME_PX);
  if (format_is_hdr (&stored))
    return FAIL (error, "It is HDR, whose levels cannot be compared with sRGB's. Record in SDR");
  shown.field_order = AV_FIELD_PROGRESSIVE;
  source->converter = converter_new (&shown, TRUE);
  source->width = shown.width;
  source->height = shown.height;
  source->is_still = !source->reader->next;
  source->duration_s = source->reader->is_still ? 0 : SECONDS (source->reader->duration);
  source->states_matrix = stored.matrix == first->colorspace || pixels_are_rgb (stored.pixels);
  source->assumed_matrix = AVCOL_SPC_SMPTE170M; /* What ffmpeg writes when it is not told. */
  follow_reader (source);
  return TRUE;
}

Source *
source_open (const char *path, GError **error)
{
  Source *source = g_new0 (Source, 1);
  g_autofree char *name = g_filename_display_name (path);

  source->path = path;
  if (open_file (source, path, error))
    return source;
  g_prefix_error (error, "Cannot read %s: ", name);
  source_free (source);
  return NULL;
}

void
source_free (Source *source)
{
  g_clear_pointer (&source->reader, reader_free);
  g_clear_pointer (&source->converter, converter_free);
  g_clear_pointer (&source->picture, picture_unref);
  g_free (source);
}

const Picture *
source_picture (Source *source)
{
  if (source->picture)
    return source->picture;

  AVFrame *frame = av_frame_clone (source->reader->frame);

  if (!source->states_matrix)
    frame->colorspace = source->assumed_matrix;
  frame = converter_run (source->converter, frame);
  source->picture = picture_from_frame (frame);
  frame_free (frame);
  return source->picture;
}

void
source_assume_matrix (Source *source, enum AVColorSpace matrix)
{
  source->assumed_matrix = matrix;
  g_clear_pointer (&source->picture, picture_unref);
}
