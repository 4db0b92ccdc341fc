/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "media/source.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "media/caps.h"
#include "media/failure.h"
#include "media/still.h"

/* For frames without a timestamp, in a stream without a rate. */
#define ASSUMED_INTERVAL_S (1 / 60.0)

static gboolean
blame (const Source *source, GError **error)
{
  g_autofree char *name = g_filename_display_name (source->path);

  g_prefix_error (error, "Cannot read %s: ", name);
  return FALSE;
}

static gboolean
check_sample (GstSample *sample, GError **error)
{
  GstVideoColorimetry stated = caps_colorimetry (gst_sample_get_caps (sample));
  GstVideoInfo info;

  if (!gst_video_info_from_caps (&info, gst_sample_get_caps (sample)))
    return FAIL (error, "Its frames are in a format that is not known");
  if (MAX (info.width * (double) info.par_n / info.par_d, MAX (info.width, info.height)) >
      PICTURE_MAX_PX)
    return FAIL (error, "Its frames are over the limit of %d px a side", PICTURE_MAX_PX);
  if (stated.transfer == GST_VIDEO_TRANSFER_SMPTE2084 ||
      stated.transfer == GST_VIDEO_TRANSFER_ARIB_STD_B67)
    return FAIL (error, "It is HDR, whose levels cannot be compared with sRGB's. Record in SDR");
  return TRUE;
}

static gboolean
read_ahead (Source *source, GError **error)
{
  GError *cause = NULL;

  source->next = decoder_pull (source->decoder, &cause);
  source->next_s = INFINITY;
  if (cause) {
    g_propagate_error (error, cause);
    return FALSE;
  }
  if (!source->next)
    return TRUE;

  GstClockTime time =
      gst_segment_to_stream_time (gst_sample_get_segment (source->next), GST_FORMAT_TIME,
                                  GST_BUFFER_PTS (gst_sample_get_buffer (source->next)));

  source->next_s = GST_CLOCK_TIME_IS_VALID (time) ? (double) time / GST_SECOND
                   : source->sample               ? source->time_s + ASSUMED_INTERVAL_S
                                                  : 0;
  return check_sample (source->next, error);
}

gboolean
source_advance (Source *source, GError **error)
{
  g_clear_pointer (&source->picture, picture_unref);
  g_clear_pointer (&source->sample, gst_sample_unref);
  source->sample = g_steal_pointer (&source->next);
  source->time_s = source->next_s;
  return read_ahead (source, error) || blame (source, error);
}

static void
close_video (Source *source)
{
  g_clear_pointer (&source->sample, gst_sample_unref);
  g_clear_pointer (&source->next, gst_sample_unref);
  g_clear_pointer (&source->decoder, decoder_free);
}

static gboolean
open_video (Source *source, GError **error)
{
  close_video (source);
  source->decoder = decoder_open (source->path, error);
  if (!source->decoder || !read_ahead (source, error) ||
      !(source->next || FAIL (error, "It has no frame")))
    return blame (source, error);
  return source_advance (source, error);
}

gboolean
source_rewind (Source *source, GError **error)
{
  return source->is_still || open_video (source, error);
}

/* FALSE where the file cannot seek, or lands too late. */
static gboolean
skip_to_key_frame (Source *source, double time_s)
{
  if (!decoder_seek (source->decoder, time_s))
    return FALSE;
  g_clear_pointer (&source->next, gst_sample_unref);
  return read_ahead (source, NULL) && source->next_s <= time_s && source_advance (source, NULL);
}

gboolean
source_seek (Source *source, double time_s, GError **error)
{
  if (source->is_still)
    return TRUE;
  if (!source_rewind (source, error) ||
      (source->next_s <= time_s && !skip_to_key_frame (source, time_s) &&
       !source_rewind (source, error)))
    return FALSE;
  while (source->next_s <= time_s)
    if (!source_advance (source, error))
      return FALSE;
  return TRUE;
}

static void
describe_video (Source *source)
{
  GstVideoColorimetry stated = caps_colorimetry (gst_sample_get_caps (source->sample));
  GstVideoInfo info;

  gst_video_info_from_caps (&info, gst_sample_get_caps (source->sample));
  source->width = MAX (lround (info.width * (double) info.par_n / info.par_d), 1);
  source->height = info.height;
  source->is_still = !source->next;
  source->duration_s = decoder_duration_s (source->decoder);
  source->states_matrix =
      !GST_VIDEO_INFO_IS_YUV (&info) || stated.matrix != GST_VIDEO_COLOR_MATRIX_UNKNOWN;
  /* What ffmpeg writes when it is not told. */
  source->assumed_matrix = GST_VIDEO_COLOR_MATRIX_BT601;
}

gboolean
source_check_file (const char *path, GError **error)
{
  GStatBuf status;

  if (g_stat (path, &status) != 0 || g_access (path, R_OK) != 0)
    return FAIL (error, "%s", g_strerror (errno));
  if (!S_ISREG (status.st_mode))
    return FAIL (error, "It is not a file");
  return status.st_size > 0 || FAIL (error, "It is empty");
}

static gboolean
open_file (Source *source, GError **error)
{
  if (!source_check_file (source->path, error))
    return blame (source, error);
  if (!still_recognises (source->path)) {
    if (!open_video (source, error))
      return FALSE;
    describe_video (source);
    return TRUE;
  }

  source->picture = still_load (source->path, error);
  if (!source->picture)
    return blame (source, error);
  source->is_still = source->states_matrix = TRUE;
  source->width = source->picture->width;
  source->height = source->picture->height;
  source->next_s = INFINITY;
  return TRUE;
}

Source *
source_open (const char *path, GError **error)
{
  Source *source = g_new0 (Source, 1);

  source->path = path;
  if (!open_file (source, error))
    g_clear_pointer (&source, source_free);
  return source;
}

void
source_free (Source *source)
{
  close_video (source);
  g_clear_pointer (&source->converter, colour_converter_free);
  g_clear_pointer (&source->picture, picture_unref);
  g_free (source);
}

const Picture *
source_picture (Source *source)
{
  GstVideoFrame frame;
  GstVideoInfo info;

  if (source->picture)
    return source->picture;

  gst_video_info_from_caps (&info, gst_sample_get_caps (source->sample));

  /* GStreamer guesses what is missing from the frame's size, BT.2020 for a tall one. */
  GstVideoColorimetry stated = caps_colorimetry (gst_sample_get_caps (source->sample));

  info.colorimetry.primaries = stated.primaries;
  if (GST_VIDEO_INFO_IS_YUV (&info)) {
    info.colorimetry.matrix = stated.matrix ? stated.matrix : source->assumed_matrix;
    info.colorimetry.range = stated.range ? stated.range : GST_VIDEO_COLOR_RANGE_16_235;
  }
  if (!source->converter || !gst_video_info_is_equal (&info, &source->info)) {
    g_clear_pointer (&source->converter, colour_converter_free);
    source->converter = colour_converter_new (&info, source->width, source->height);
    source->info = info;
  }

  if (!gst_video_frame_map (&frame, &info, gst_sample_get_buffer (source->sample), GST_MAP_READ))
    g_error ("The decoder gave a frame that does not match its caps");
  source->picture = colour_converter_run (source->converter, &frame);
  gst_video_frame_unmap (&frame);
  return source->picture;
}

void
source_assume_matrix (Source *source, GstVideoColorMatrix matrix)
{
  source->assumed_matrix = matrix;
  g_clear_pointer (&source->picture, picture_unref);
}
