/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "source.h"

#include <libavutil/imgutils.h>
#include <stdlib.h>
#include <string.h>

#include "media/failure.h"

/* Most of a screen stands still, so a video is converted in tiles, and only where they change. A
 * window adds a margin, which holds all the chroma that the scaler reads for the tile. */
#define TILE_PX 128
#define MARGIN_PX 4
#define WINDOW_PX (TILE_PX + 2 * MARGIN_PX)
/* A lossy encoder keeps refining a still picture. That is not followed until one sample is off by
 * more than the first of these, in codes, or all of them by the second on average. Authored. */
#define CODEC_NOISE 2
#define MEAN_CODEC_NOISE 0.25
/* A scaled recording's sides are rounded, by some encoders to 16 px. Authored. */
#define SHAPE_TOLERANCE 0.02

static void
follow_reader (Source *source)
{
  const Reader *reader = source->reader;

  source->is_converted = FALSE;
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
  if (source->is_still || (time_s >= source->time_s && time_s < source->next_s))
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
  shown.width = shown.height = WINDOW_PX;
  source->tile_converter = converter_new (&shown, TRUE);
  source->is_still = !source->reader->next;
  /* A broadcast's clock starts anywhere. */
  source->start_s = demuxer_may_jump (source->reader->demuxer) ? 0 : SECONDS (source->reader->zero);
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
  g_clear_pointer (&source->tile_converter, converter_free);
  g_clear_pointer (&source->picture, picture_unref);
  av_frame_free (&source->converted);
  g_free (source);
}

/* Upright, in square pixels, and in planes of 8-bit Y'CbCr: what screen recorders write. */
static gboolean
suits_tiles (const Source *source, const AVFrame *frame)
{
  return (frame->format == AV_PIX_FMT_YUV420P || frame->format == AV_PIX_FMT_YUVJ420P) &&
         frame->width == source->width && frame->height == source->height &&
         MIN (frame->width, frame->height) >= WINDOW_PX &&
         (frame->width | frame->height) % 2 == 0 && !source->is_still &&
         frame_field_order (frame) == AV_FIELD_PROGRESSIVE &&
         !av_frame_get_side_data (frame, AV_FRAME_DATA_DISPLAYMATRIX);
}

static guint8 *
sample_at (const AVFrame *frame, int plane, int x, int y)
{
  int shift = plane > 0;

  return frame->data[plane] + (gssize) (y >> shift) * frame->linesize[plane] + (x >> shift);
}

/* Brings a tile of `kept` up to date, if it differs from the frame's by more than noise. */
static gboolean
take_if_changed (AVFrame *kept, const AVFrame *frame, Box tile)
{
  int allowance = MEAN_CODEC_NOISE * 1.5 * box_area (tile), sum = 0;
  guint8 largest = 0;
  gboolean has_changed = FALSE;

  for (int plane = 0; plane < 3; plane++)
    for (int y = tile.y0; y < tile.y1 && !has_changed; y += plane ? 2 : 1) {
      const guint8 *a = sample_at (kept, plane, tile.x0, y),
                   *b = sample_at (frame, plane, tile.x0, y);
      int n = (tile.x1 - tile.x0) >> (plane > 0);

      if (memcmp (a, b, n) == 0)
        continue;
      for (int x = 0; x < n; x++)
        largest = MAX (largest, (guint8) (MAX (a[x], b[x]) - MIN (a[x], b[x])));
      for (int x = 0; x < n; x++)
        sum += abs (a[x] - b[x]);
      has_changed = largest > CODEC_NOISE || sum > allowance;
    }
  for (int plane = 0; plane < 3 && has_changed; plane++)
    av_image_copy_plane (sample_at (kept, plane, tile.x0, tile.y0), kept->linesize[plane],
                         sample_at (frame, plane, tile.x0, tile.y0), frame->linesize[plane],
                         (tile.x1 - tile.x0) >> (plane > 0), (tile.y1 - tile.y0) >> (plane > 0));
  return has_changed;
}

static void
convert_tile (Source *source, const AVFrame *frame, Box tile)
{
  int left = CLAMP (tile.x0 - MARGIN_PX, 0, frame->width - WINDOW_PX);
  int top = CLAMP (tile.y0 - MARGIN_PX, 0, frame->height - WINDOW_PX);
  g_autoptr (AVFrame) window = av_frame_clone (frame);

  window->crop_left = left;
  window->crop_top = top;
  window->crop_right = frame->width - left - WINDOW_PX;
  window->crop_bottom = frame->height - top - WINDOW_PX;
  av_frame_apply_cropping (window, AV_FRAME_CROP_UNALIGNED);
  window = converter_run (source->tile_converter, window);
  source->picture = picture_make_writable (source->picture);
  picture_take (source->picture, tile, window, tile.x0 - left, tile.y0 - top);
}

static void
convert_changed_tiles (Source *source, const AVFrame *frame)
{
  source->changed = (Box){frame->width, frame->height, 0, 0};
  for (int y = 0; y < frame->height; y += TILE_PX)
    for (int x = 0; x < frame->width; x += TILE_PX) {
      Box tile = {x, y, MIN (x + TILE_PX, frame->width), MIN (y + TILE_PX, frame->height)};

      if (take_if_changed (source->converted, frame, tile)) {
        convert_tile (source, frame, tile);
        source->changed = box_union (source->changed, tile);
      }
    }
}

const Picture *
source_picture (Source *source)
{
  if (source->is_converted)
    return source->picture;

  g_autoptr (AVFrame) frame = av_frame_clone (source->reader->frame);

  source->is_converted = TRUE;
  if (!source->states_matrix)
    frame->colorspace = source->assumed_matrix;
  if (source->converted && suits_tiles (source, frame)) {
    convert_changed_tiles (source, frame);
    source->version += box_area (source->changed) > 0;
    return source->picture;
  }
  av_frame_free (&source->converted);
  if (suits_tiles (source, frame)) {
    source->converted = frame_new (frame->format, frame->width, frame->height);
    av_frame_copy (source->converted, frame);
  }
  frame = converter_run (source->converter, frame);
  g_clear_pointer (&source->picture, picture_unref);
  source->picture = picture_from_frame (frame);
  source->changed = picture_box (source->picture);
  source->version++;
  return source->picture;
}

gboolean
sources_are_alike (const Source *a, const Source *b)
{
  return fabs ((double) a->width * b->height / a->height / b->width - 1) <= SHAPE_TOLERANCE;
}

void
source_assume_matrix (Source *source, enum AVColorSpace matrix)
{
  source->assumed_matrix = matrix;
  source->is_converted = FALSE;
  av_frame_free (&source->converted);
}
