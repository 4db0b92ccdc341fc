/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* glass-render: see docs/rendering.md. */
#include <stdlib.h>

#include "media/messages.h"
#include "media/progress.h"
#include "media/staging.h"
#include "tracks.h"
#include "video.h"

static gboolean
needs_new_start (const GArray *sounds)
{
  for (guint i = 0; i < sounds->len; i++)
    if (g_array_index (sounds, SoundFormat, i).is_new)
      return TRUE;
  return FALSE;
}

/* Writes the frames between --from and --to, with the first and the last shortened to fit. */
static void
write_frames (Input *input, Video *video, const Options *options, gint64 shift,
              const GArray *sounds)
{
  gint64 from = options->from, to = options->to;
  gint64 length = MIN (input->duration > 0 ? input->duration : NO_END, to) - from;

  do {
    AVFrame *frame = options->has_one_frame ? g_steal_pointer (&input->frame) : input_take (input);
    gint64 end = MIN (frame->pts + FRAME_DURATION (frame), to);

    frame->pts = options->has_one_frame ? from : MAX (frame->pts, from);
    FRAME_DURATION (frame) = options->has_one_frame ? TIME_TOLERANCE : end - frame->pts;
    video_write (video, input, frame, shift);
    if (length > 0 && length < NO_END - from)
      progress_show ("Drawing", CLAMP ((double) (end - from) / length, 0, 0.99));
    else
      progress_show_time ("Drawing", SECONDS (end - from));
  } while (input->frame && input->frame->pts < to - TIME_TOLERANCE && !needs_new_start (sounds));
}

/* FALSE if a sound has changed its format, so that the output has to be written again. */
static gboolean
write_output (const Options *options, const Container *container, Input *input, const char *path,
              GArray *sounds)
{
  Reader *reader = options->has_one_frame ? NULL : input->reader;
  /* Sound that starts before the first frame is kept, unless the start is cut off. */
  gint64 first_time = reader ? reader->first_time : 0, lead = options->from > 0 ? 0 : first_time;
  gint64 shift = lead - options->from;
  Muxer *muxer = muxer_open (container, options->output, path);
  Video video = video_open (input, muxer, options);
  Tracks *tracks = NULL;

  if (reader) {
    Span span = {reader->zero + first_time - shift,
                 options->to == NO_END ? NO_END : options->to + shift,
                 options->from > 0 || options->to != NO_END};

    tracks = tracks_new (reader, muxer, span, sounds);
  }
  muxer_start (muxer);
  if (tracks)
    tracks_start (tracks);
  write_frames (input, &video, options, shift, sounds);
  g_clear_pointer (&tracks, tracks_finish);
  encoder_finish (video.encoder);
  muxer_finish (muxer);
  video_clear (&video);
  muxer_free (muxer);
  return !needs_new_start (sounds);
}

/* Writes the whole output under its hidden name. */
static void
transcode (const Options *options)
{
  const Container *container = container_for (options->output);
  g_autoptr (GArray) sounds = g_array_new (FALSE, TRUE, sizeof (SoundFormat));
  const char *path = NULL;

  if (!container)
    fail (
        "Cannot write %s: Its name must end in .mp4, .mov, .mkv, .webm, .gif, .webp, .png or .jpg",
        options->output);
  for (gboolean is_whole = FALSE; !is_whole;) {
    g_auto (Input) input = input_open (options);

    if (g_str_equal (options->output, "-"))
      staging_check ("/dev/stdout");
    else if (!path)
      path = staging_add (options->output);
    is_whole = write_output (options, container, &input, path, sounds);
  }
  if (!options->has_one_frame)
    progress_finish ("Drawing");
}

int
main (int argc, char **argv)
{
  const Options *options = options_parse (argc, argv);
  g_autofree char *name =
      g_filename_display_name (options->check ? options->scene_file : options->output);
  gboolean is_piped = !options->check && g_str_equal (options->output, "-");

  drawing_check (options);
  if (options->check) {
    g_print ("%s %s\n", name, has_warned () ? "can be drawn, with warnings" : "has no mistakes");
    return EXIT_SUCCESS;
  }
  if (!is_piped)
    progress_use_stdout ();
  transcode (options);
  staging_commit ();
  if (!is_piped)
    g_print ("Wrote %s\n", name);
  return EXIT_SUCCESS;
}
