/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "media/converter.h"

#include <math.h>

#include "media/colour.h"
#include "media/graph.h"

/* An encoder may need a width of 2 n, and a height of 4 n for interlaced video. */
#define MAX_CROP_X 1
#define MAX_CROP_Y 3
/* A smaller difference comes from rounding a side to an even number, and gets no black bars. */
#define MIN_BAR_PX 4

struct Converter {
  Format target;
  Colours *colours;          /* NULL unless `to_srgb`. */
  Graph *to_rgb, *to_target; /* Each is made again when its input changes. */
};

Converter *
converter_new (const Format *target, gboolean to_srgb)
{
  return g_memdup2 (&(Converter){*target, to_srgb ? colours_new () : NULL}, sizeof (Converter));
}

void
converter_free (Converter *converter)
{
  g_clear_pointer (&converter->to_rgb, graph_free);
  g_clear_pointer (&converter->to_target, graph_free);
  g_clear_pointer (&converter->colours, colours_free);
  g_free (converter);
}

static const char *
matrix_name (enum AVColorSpace matrix)
{
  return matrix == AVCOL_SPC_BT709 ? "bt709" : matrix == AVCOL_SPC_BT2020_NCL ? "bt2020" : "bt601";
}

static void
append_filters (GString *filters, Format from, const Format *to)
{
  gboolean is_cropped = av_cmp_q (from.pixel_aspect, to->pixel_aspect) == 0 &&
                        (guint) (from.width - to->width) <= MAX_CROP_X &&
                        (guint) (from.height - to->height) <= MAX_CROP_Y;
  double shape = from.width * av_q2d (av_div_q (from.pixel_aspect, to->pixel_aspect)) / from.height;
  int width = MAX (2 * lround (to->height * shape / 2), 2);
  int height = MAX (2 * lround (to->width / shape / 2), 2);
  gboolean has_bars = !is_cropped && ABS (width - to->width) >= MIN_BAR_PX &&
                      ABS (height - to->height) >= MIN_BAR_PX;

  width = has_bars ? MIN (width, to->width) : to->width;
  height = has_bars ? MIN (height, to->height) : to->height;
  if (is_cropped && (from.width != width || from.height != height)) {
    g_string_append_printf (filters, "crop=%d:%d:0:0:exact=1,", width, height);
    from.width = width;
    from.height = height;
  }
  if (from.width != width || from.height != height || from.pixels != to->pixels ||
      from.range != to->range || from.matrix != to->matrix) {
    g_string_append_printf (filters,
                            "scale=%d:%d:flags=bicubic+accurate_rnd+full_chroma_int+"
                            "full_chroma_inp:interl=%d:in_range=%s:out_range=%s",
                            width, height, from.field_order != AV_FIELD_PROGRESSIVE,
                            av_color_range_name (from.range), av_color_range_name (to->range));
    /* Before FFmpeg 7.1, the filter takes all chroma to be sited in the centre. */
    if (!FFMPEG_7_1 && from.chroma_site == AVCHROMA_LOC_LEFT && pixels_are_rgb (to->pixels))
      g_string_append (filters, ":in_h_chr_pos=0");
    if (from.matrix != to->matrix && !pixels_are_rgb (to->pixels))
      g_string_append_printf (filters, ":out_color_matrix=%s", matrix_name (to->matrix));
    g_string_append_printf (filters, ",format=%s,", av_get_pix_fmt_name (to->pixels));
  }
  if (has_bars)
    g_string_append_printf (filters, "pad=%d:%d:-1:-1,", to->width, to->height);
}

static AVFrame *
scale (Graph **graph, AVFrame *frame, const Format *to)
{
  g_autofree char *turn = NULL;
  Format stored = format_of (frame), upright = format_upright (frame, &turn);
  g_autoptr (GString) filters = g_string_new (turn);

  append_filters (filters, upright, to);
  av_frame_remove_side_data (frame, AV_FRAME_DATA_DISPLAYMATRIX);
  if (filters->len > 0) {
    g_string_append_printf (filters, "format=%s", av_get_pix_fmt_name (to->pixels));
    format_stamp (&stored, frame);
    if (!graph_suits (*graph, frame, filters->str)) {
      g_clear_pointer (graph, graph_free);
      *graph = graph_new (frame, "%s", filters->str);
    }
    graph_push (*graph, frame);
    frame = graph_pull (*graph);
  }

  Format stamp = *to;

  /* Broadcast video changes between progressive frames and fields of either order. */
  if (to->field_order != AV_FIELD_PROGRESSIVE && upright.field_order != AV_FIELD_PROGRESSIVE)
    stamp.field_order = upright.field_order;
  format_stamp (&stamp, frame);
  return frame;
}

AVFrame *
converter_run (Converter *converter, AVFrame *frame)
{
  const Format *target = &converter->target;

  if (converter->colours && colours_differ_from_srgb (frame)) {
    Format source = format_of (frame);
    Format rgb =
        format_with_pixels (*target, format_is_hdr (&source) ? HDR_PIXELS : AV_PIX_FMT_BGRA);

    rgb.primaries = source.primaries;
    rgb.transfer = source.transfer;
    frame = colours_to_srgb (converter->colours, scale (&converter->to_rgb, frame, &rgb));
  }
  if (converter->colours)
    av_frame_remove_side_data (frame, AV_FRAME_DATA_ICC_PROFILE);
  return scale (&converter->to_target, frame, target);
}
