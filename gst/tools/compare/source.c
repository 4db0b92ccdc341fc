/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "source.h"

#include <libavutil/imgutils.h>

#include "bytes.h"
#include "media/messages.h"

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

Source *
source_open (const char *path)
{
  GError *error = NULL;
  /* It is read more than once, so it cannot be a pipe. */
  Reader *reader = check_file (path, &error) ? reader_open (path, FALSE, &error) : NULL;

  if (!reader)
    fail ("Cannot read %s: %s", path, error->message);

  Format stored = format_upright (reader->frame, NULL);
  Format shown = format_in_srgb (format_with_square_pixels (stored), FALSE);

  if (shown.width > GLASS_MAX_FRAME_PX)
    fail ("Cannot read %s: Its frames are over the limit of %d px a side", path,
          GLASS_MAX_FRAME_PX);
  if (format_is_hdr (&stored))
    fail ("Cannot read %s: It is HDR, whose levels cannot be compared with sRGB's. Record in SDR",
          path);
  shown.field_order = AV_FIELD_PROGRESSIVE;
  /* libswscale has vector code for exact Y'CbCr only where it writes planes. */
  shown.pixels = pixels_are_rgb (stored.pixels) ? shown.pixels : AV_PIX_FMT_GBRP;

  Source source = {
      g_filename_display_name (path),
      .is_still = !reader->next,
      .is_gif = reader->demuxer->video->codecpar->codec_id == AV_CODEC_ID_GIF,
      .width = shown.width,
      .height = shown.height,
      .duration_s = reader->is_still ? 0 : SECONDS (reader->duration),
      /* A broadcast's clock starts anywhere. */
      .start_s = demuxer_may_jump (reader->demuxer) ? 0 : SECONDS (reader->zero),
      .states_matrix = stored.matrix == reader->frame->colorspace || pixels_are_rgb (stored.pixels),
      .assumed_matrix = AVCOL_SPC_SMPTE170M, /* What ffmpeg writes when it is not told. */
      .reader = reader,
      .converter = converter_new (&shown, TRUE),
      .picture = picture_new (shown.width, shown.height),
  };

  shown.width = shown.height = WINDOW_PX;
  source.tile_converter = converter_new (&shown, TRUE);
  follow_reader (&source);
  return g_memdup2 (&source, sizeof source);
}

Source *
source_freeze (Source *source)
{
  Source still = *source;

  still.picture = picture_ref (source_picture (source));
  still.is_still = still.is_converted = TRUE;
  still.next_s = INFINITY;
  still.reader = NULL;
  return g_memdup2 (&still, sizeof still);
}

void
source_close (Source *source)
{
  if (source)
    g_clear_pointer (&source->reader, reader_free);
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

static void
convert_tile (Source *source, const AVFrame *frame, Box tile)
{
  int x = tile.x0, y = tile.y0;
  int left = CLAMP (x - MARGIN_PX, 0, frame->width - WINDOW_PX);
  int top = CLAMP (y - MARGIN_PX, 0, frame->height - WINDOW_PX);
  g_autoptr (AVFrame) window = av_frame_clone (frame);

  window->crop_left = left;
  window->crop_top = top;
  window->crop_right = frame->width - left - WINDOW_PX;
  window->crop_bottom = frame->height - top - WINDOW_PX;
  av_frame_apply_cropping (window, AV_FRAME_CROP_UNALIGNED);
  window = converter_run (source->tile_converter, window);
  source->changed =
      glass_box_union (source->changed, picture_take (&source->picture, tile, window, left, top));
  for (int plane = 0; plane < 3; plane++)
    av_image_copy_plane (sample_at (source->converted, plane, x, y),
                         source->converted->linesize[plane], sample_at (frame, plane, x, y),
                         frame->linesize[plane], (tile.x1 - x) >> (plane > 0),
                         (tile.y1 - y) >> (plane > 0));
}

/* Converts those of a row of tiles that have changed by more than noise. Whole rows of samples are
 * compared, since memory is quickest to read in order. */
static void
convert_changes (Source *source, const AVFrame *frame, int top)
{
  Distance drifts[GLASS_MAX_FRAME_PX / TILE_PX] = {0};
  int bottom = MIN (top + TILE_PX, frame->height);

  for (int plane = 0; plane < 3; plane++) {
    int shift = plane > 0, width = frame->width >> shift, step = TILE_PX >> shift;

    for (int y = top; y < bottom; y += 1 << shift) {
      const guint8 *a = sample_at (source->converted, plane, 0, y);
      const guint8 *b = sample_at (frame, plane, 0, y);

      if (memcmp (a, b, width) != 0)
        for (int x = 0, tile = 0; x < width; x += step, tile++)
          if (drifts[tile].largest <= CODEC_NOISE)
            bytes_compare (&drifts[tile], a + x, b + x, MIN (step, width - x));
    }
  }
  for (int x = 0; x < frame->width; x += TILE_PX) {
    Box tile = {x, top, MIN (x + TILE_PX, frame->width), bottom};
    Distance drift = drifts[x / TILE_PX];

    if (drift.largest > CODEC_NOISE || drift.sum > MEAN_CODEC_NOISE * 1.5 * glass_box_area (tile))
      convert_tile (source, frame, tile);
  }
}

const Picture *
source_picture (Source *source)
{
  if (source->is_converted)
    return source->picture;

  g_autoptr (AVFrame) frame = av_frame_clone (source->reader->frame);

  source->is_converted = TRUE;
  source->changed = NO_BOX;
  if (!source->states_matrix)
    frame->colorspace = source->assumed_matrix;
  if (source->converted && suits_tiles (source, frame)) {
    for (int y = 0; y < frame->height; y += TILE_PX)
      convert_changes (source, frame, y);
    return source->picture;
  }
  av_frame_free (&source->converted);
  if (suits_tiles (source, frame)) {
    source->converted = frame_new (frame->format, frame->width, frame->height);
    av_frame_copy (source->converted, frame);
  }
  frame = converter_run (source->converter, frame);
  source->changed = picture_take (&source->picture, picture_box (source->picture), frame, 0, 0);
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
