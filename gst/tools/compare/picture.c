/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "picture.h"

#include <string.h>

static gsize
size_in_bytes (int width, int height)
{
  return 4 * (gsize) width * height;
}

Picture *
picture_new (int width, int height)
{
  Picture *picture = g_malloc (sizeof (Picture) + size_in_bytes (width, height));

  picture->width = width;
  picture->height = height;
  picture->n_refs = 1;
  return picture;
}

Picture *
picture_ref (const Picture *picture)
{
  ((Picture *) picture)->n_refs++;
  return (Picture *) picture;
}

void
picture_unref (Picture *picture)
{
  if (--picture->n_refs == 0)
    g_free (picture);
}

Picture *
picture_make_writable (Picture *picture)
{
  if (picture->n_refs == 1)
    return picture;
  picture->n_refs--;
  return picture_copy (picture);
}

Picture *
picture_copy (const Picture *picture)
{
  return picture_crop (picture, picture_box (picture), 1);
}

static void
average_row (const Picture *picture, int x0, int y0, int reduction, int width, guint8 *row)
{
  int n = reduction * reduction;

  for (int x = 0; x < width; x++) {
    int sums[4] = {0};

    for (int j = 0; j < reduction; j++) {
      const guint8 *from = picture_at (picture, x0 + x * reduction, y0 + j);

      for (int i = 0; i < reduction; i++)
        for (int c = 0; c < 4; c++)
          sums[c] += from[4 * i + c];
    }
    for (int c = 0; c < 4; c++)
      row[4 * x + c] = (sums[c] + n / 2) / n;
  }
}

Picture *
picture_crop (const Picture *picture, Box box, int reduction)
{
  Picture *crop = picture_new ((box.x1 - box.x0) / reduction, (box.y1 - box.y0) / reduction);

  for (int y = 0; y < crop->height; y++)
    if (reduction == 1)
      memcpy (picture_at (crop, 0, y), picture_at (picture, box.x0, box.y0 + y),
              size_in_bytes (crop->width, 1));
    else
      average_row (picture, box.x0, box.y0 + y * reduction, reduction, crop->width,
                   picture_at (crop, 0, y));
  return crop;
}

/* Catmull-Rom: between what phones and ffmpeg use, and sharper than GStreamer's default. */
static GstVideoResampler
resampler_for (int from, int to)
{
  g_autoptr (GstStructure) options =
      gst_structure_new ("options", GST_VIDEO_RESAMPLER_OPT_CUBIC_B, G_TYPE_DOUBLE, 0.0,
                         GST_VIDEO_RESAMPLER_OPT_CUBIC_C, G_TYPE_DOUBLE, 0.5, NULL);
  GstVideoResampler resampler;

  gst_video_resampler_init (&resampler, GST_VIDEO_RESAMPLER_METHOD_CUBIC, 0, to, 0, 0, from, to,
                            options);
  return resampler;
}

static void
resample_column (const Picture *picture, const GstVideoResampler *down, int y, float *restrict row)
{
  int n = 4 * picture->width;

  memset (row, 0, n * sizeof *row);
  for (guint tap = 0; tap < down->max_taps; tap++) {
    const guint8 *from = picture_at (picture, 0, down->offset[y] + tap);
    float weight = down->taps[y * down->max_taps + tap];

    for (int i = 0; i < n; i++)
      row[i] += weight * from[i];
  }
}

static void
resample_row (const float *row, const GstVideoResampler *across, guint8 *out)
{
  typedef float Channels __attribute__ ((vector_size (16), aligned (4)));

  for (int x = 0; x < across->out_size; x++) {
    const Channels *from = (const Channels *) row + across->offset[x];
    Channels sum = {0.5f, 0.5f, 0.5f, 0.5f};

    for (guint tap = 0; tap < across->max_taps; tap++)
      sum += (float) across->taps[x * across->max_taps + tap] * from[tap];
    for (int c = 0; c < 4; c++)
      out[4 * x + c] = CLAMP ((int) sum[c], 0, 255);
  }
}

/* The taps are GStreamer's, but not the sums: its 8-bit scaler can change the level by 3 %. */
Picture *
picture_resize (const Picture *picture, int width, int height)
{
  if (picture->width == width && picture->height == height)
    return picture_ref (picture);

  Picture *resized = picture_new (width, height);
  GstVideoResampler across = resampler_for (picture->width, width);
  GstVideoResampler down = resampler_for (picture->height, height);
  float *row = g_new (float, 4 * (gsize) picture->width);

  for (int y = 0; y < height; y++) {
    resample_column (picture, &down, y, row);
    resample_row (row, &across, picture_at (resized, 0, y));
  }
  g_free (row);
  gst_video_resampler_clear (&across);
  gst_video_resampler_clear (&down);
  return resized;
}

void
picture_take (Picture *picture, Box box, const AVFrame *frame, int x, int y)
{
  for (int row = 0; row < box.y1 - box.y0; row++) {
    const guint32 *from =
        (const guint32 *) (frame->data[0] + (gssize) (y + row) * frame->linesize[0]) + x;
    guint32 *to = (guint32 *) picture_at (picture, box.x0, box.y0 + row);

    for (int i = 0; i < box.x1 - box.x0; i++)
      to[i] = from[i] | GUINT32_TO_LE (0xff000000);
  }
}

Picture *
picture_from_frame (const AVFrame *frame)
{
  Picture *picture = picture_new (frame->width, frame->height);

  picture_take (picture, picture_box (picture), frame, 0, 0);
  return picture;
}

AVFrame *
picture_to_frame (const Picture *picture, int width, int height)
{
  AVFrame *frame = frame_new (AV_PIX_FMT_BGR0, width, height);

  for (int y = 0; y < height; y++) {
    const guint8 *from = picture_at (picture, 0, MIN (y, picture->height - 1));
    guint8 *to = frame->data[0] + (gssize) y * frame->linesize[0];

    memcpy (to, from, size_in_bytes (picture->width, 1));
    for (int x = picture->width; x < width; x++)
      memcpy (to + 4 * x, to + 4 * (x - 1), 4);
  }
  return frame;
}

cairo_status_t
append_to_bytes (void *bytes, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

GByteArray *
picture_to_png (const Picture *picture)
{
  GByteArray *png = g_byte_array_new ();
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, picture->width, picture->height);
  guint8 *data = cairo_image_surface_get_data (surface);

  /* Cairo's pixels are words, so their bytes follow the processor's order. */
  for (int y = 0; data && y < picture->height; y++) {
    guint32 *row = (guint32 *) (data + (gsize) y * cairo_image_surface_get_stride (surface));

    for (int x = 0; x < picture->width; x++)
      row[x] = GST_READ_UINT32_LE (picture_at (picture, x, y));
  }
  cairo_surface_mark_dirty (surface);
  if (cairo_surface_write_to_png_stream (surface, append_to_bytes, png) != CAIRO_STATUS_SUCCESS)
    g_byte_array_set_size (png, 0);
  cairo_surface_destroy (surface);
  return png;
}
