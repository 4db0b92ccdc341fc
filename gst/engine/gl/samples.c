/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/samples.h"

#include "gl/picture.h"

/* Pixels converted at a time. */
#define RUN_PX 256

/* How a component's samples lie along a row or a column of the frame. */
typedef struct {
  int n_pixels, n_samples;
  int halved;       /* 1 where a sample stands for two pixels, or else 0. */
  gboolean cosited; /* It lies on the first of those, not between them. */
} Axis;

/* One of R, G, B or of Y, U, V. */
typedef struct {
  guint8 *data;
  int stride, pixel_stride, depth, shift;
  Axis x, y;
  int n_fields; /* The rows alternate between them. */
  float offset, range;
} Component;

GlassGlMatrices
glass_gl_matrices (const GstVideoInfo *info)
{
  GlassGlMatrices matrices;
  double kr, kb;

  if (!gst_video_color_matrix_get_Kr_Kb (info->colorimetry.matrix, &kr, &kb))
    gst_video_color_matrix_get_Kr_Kb (GST_VIDEO_COLOR_MATRIX_BT709, &kr, &kb);

  double kg = 1 - kr - kb, u = 2 - 2 * kb, v = 2 - 2 * kr;
  const double to_rgb[3][3] = {{1, 1, 1}, {0, -u * kb / kg, u}, {v, -v * kr / kg, 0}};
  const double from_rgb[3][3] = {{kr, kg, kb}, {-kr / u, -kg / u, 0.5}, {0.5, -kg / v, -kb / v}};

  for (int c = 0; c < 3; c++)
    for (int i = 0; i < 3; i++) {
      matrices.to_rgb[c][i] = GST_VIDEO_INFO_IS_RGB (info) ? c == i : to_rgb[c][i];
      matrices.from_rgb[c][i] = GST_VIDEO_INFO_IS_RGB (info) ? c == i : from_rgb[c][i];
    }
  return matrices;
}

static Component
component_of (const GstVideoFrame *frame, int c)
{
  const GstVideoInfo *info = &frame->info;
  const GstVideoFormatInfo *format = info->finfo;
  int offsets[GST_VIDEO_MAX_COMPONENTS], ranges[GST_VIDEO_MAX_COMPONENTS];
  /* GStreamer 1.22 gives P010's V an offset of one byte, where it means one sample. */
  int first_byte = format->depth[c] > 8 ? GST_ROUND_UP_2 (format->poffset[c]) : format->poffset[c];

  gst_video_color_range_offsets (info->colorimetry.range, format, offsets, ranges);
  return (Component){
      .data = (guint8 *) frame->data[format->plane[c]] + first_byte,
      .stride = GST_VIDEO_FRAME_COMP_STRIDE (frame, c),
      .pixel_stride = GST_VIDEO_FRAME_COMP_PSTRIDE (frame, c),
      .depth = format->depth[c],
      .shift = format->shift[c],
      .x = {info->width, GST_VIDEO_FRAME_COMP_WIDTH (frame, c), format->w_sub[c],
            info->chroma_site & GST_VIDEO_CHROMA_SITE_H_COSITED},
      .y = {info->height, GST_VIDEO_FRAME_COMP_HEIGHT (frame, c), format->h_sub[c],
            info->chroma_site & GST_VIDEO_CHROMA_SITE_V_COSITED},
      .n_fields = glass_gl_count_fields (frame),
      .offset = offsets[c],
      .range = ranges[c],
  };
}

static inline guint8 *
address_of (const Component *component, int x, int y)
{
  return component->data + (gssize) y * component->stride + x * component->pixel_stride;
}

static inline int
get_sample (const Component *component, int x, int y)
{
  const guint8 *at = address_of (component, x, y);

  return component->depth > 8 ? GST_READ_UINT16_LE (at) >> component->shift : *at;
}

static inline void
set_sample (const Component *component, int x, int y, int code)
{
  if (component->depth > 8)
    GST_WRITE_UINT16_LE (address_of (component, x, y), code << component->shift);
  else
    *address_of (component, x, y) = code;
}

static inline gsize
texel_index (const GlassGlPatch *patch, int x, int y)
{
  return 4 * ((gsize) (y - patch->box.y0) * (patch->box.x1 - patch->box.x0) + x - patch->box.x0);
}

/* Places along one axis, and their weights. */
typedef struct {
  int n, at[3];
  float weights[3];
} Taps;

/* Keeps the taps within `count` rows or columns, and within the field of `place`. */
static inline Taps
confine (Taps taps, int place, int count, int n_fields)
{
  int field = place & (n_fields - 1), last = (count - 1 - field) >> (n_fields - 1);

  for (int i = 0; i < taps.n; i++)
    taps.at[i] = CLAMP (taps.at[i], 0, last) * n_fields + field;
  return taps;
}

/* The samples that a pixel is interpolated from. */
static inline Taps
samples_at (Axis axis, int pixel, int n_fields)
{
  if (!axis.halved)
    return (Taps){1, {pixel}, {1}};

  int quarters = 2 * (pixel >> (n_fields - 1)) + (axis.cosited ? 4 : 3), after = quarters / 4;
  float fraction = quarters % 4 / 4.0f;

  return confine ((Taps){2, {after - 1, after}, {1 - fraction, fraction}}, pixel, axis.n_samples,
                  n_fields);
}

/* The pixels that a sample is filtered from. */
static inline Taps
pixels_at (Axis axis, int sample, int n_fields)
{
  int first = 2 * (sample >> (n_fields - 1));

  if (!axis.halved)
    return (Taps){1, {sample}, {1}};
  return confine (axis.cosited ? (Taps){3, {first - 1, first, first + 1}, {0.25f, 0.5f, 0.25f}}
                               : (Taps){2, {first, first + 1}, {0.5f, 0.5f}},
                  sample, axis.n_pixels, n_fields);
}

static inline float
filter (Taps taps, const float *values, int first)
{
  float sum = 0;

  for (int i = 0; i < taps.n; i++)
    sum += taps.weights[i] * values[taps.at[i] - first];
  return sum;
}

/* A component at each pixel of a run, as a fraction of its range. `levels` must be zeros. */
static void
read_run (Component component, int x0, int y, int n_pixels, float *levels)
{
  Taps rows = samples_at (component.y, y, component.n_fields);
  int halved = component.x.halved, first = MAX ((x0 >> halved) - halved, 0);
  int end = MIN (((x0 + n_pixels - 1) >> halved) + halved + 1, component.x.n_samples);
  float subsampled[RUN_PX] = {0}, *samples = halved ? subsampled : levels;

  for (int j = 0; j < rows.n; j++)
    for (int x = first; x < end; x++)
      samples[x - first] += rows.weights[j] / component.range *
                            (get_sample (&component, x, rows.at[j]) - component.offset);
  for (int x = 0; x < n_pixels && halved; x++) {
    Taps columns = samples_at (component.x, x0 + x, 1);

    levels[x] = glass_lerp (subsampled[columns.at[0] - first], subsampled[columns.at[1] - first],
                            columns.weights[1]);
  }
}

static void
write_run (GlassGlPatch patch, GlassGlMatrices matrices, int x0, int y, int n_pixels,
           float levels[3][RUN_PX])
{
  guint16 *words = (guint16 *) patch.data + (patch.deep ? texel_index (&patch, x0, y) : 0);
  guint8 *bytes = (guint8 *) patch.data + texel_index (&patch, x0, y);
  int full = patch.deep ? G_MAXUINT16 : G_MAXUINT8, codes[3][RUN_PX];

  for (int i = 0; i < 3; i++)
    for (int x = 0; x < n_pixels; x++)
      /* NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lrintf () is slow. */
      codes[i][x] = 0.5f + full * glass_saturate (matrices.to_rgb[0][i] * levels[0][x] +
                                                  matrices.to_rgb[1][i] * levels[1][x] +
                                                  matrices.to_rgb[2][i] * levels[2][x]);
  for (int x = 0; x < n_pixels && patch.deep; x++)
    for (int i = 0; i < 4; i++)
      words[4 * x + i] = i < 3 ? codes[i][x] : full;
  for (int x = 0; x < n_pixels && !patch.deep; x++)
    for (int i = 0; i < 4; i++)
      bytes[4 * x + i] = i < 3 ? codes[i][x] : full;
}

void
glass_gl_samples_read (const GstVideoFrame *frame, GlassGlPatch patch)
{
  int n_components = MIN (GST_VIDEO_FRAME_N_COMPONENTS (frame), 3);
  GlassGlMatrices matrices = glass_gl_matrices (&frame->info);
  Component components[3];

  for (int c = 0; c < n_components; c++)
    components[c] = component_of (frame, c);
  for (int y = patch.box.y0; y < patch.box.y1; y++)
    for (int x0 = patch.box.x0; x0 < patch.box.x1; x0 += RUN_PX) {
      int n_pixels = MIN (RUN_PX, patch.box.x1 - x0);
      float levels[3][RUN_PX] = {0};

      for (int c = 0; c < n_components; c++)
        read_run (components[c], x0, y, n_pixels, levels[c]);
      write_run (patch, matrices, x0, y, n_pixels, levels);
    }
}

static void
get_texels (const GlassGlPatch *patch, int x0, int y, int n_pixels, float rgba[][4])
{
  const guint16 *words = patch->data;
  const guint8 *bytes = patch->data;
  gsize first = texel_index (patch, x0, y);
  gboolean deep = patch->deep;

  for (int x = 0; x < n_pixels; x++)
    for (int i = 0; i < 4; i++)
      rgba[x][i] = deep ? words[first + 4 * x + i] * (1.0f / G_MAXUINT16)
                        : bytes[first + 4 * x + i] * (1.0f / G_MAXUINT8);
}

static inline void
change_sample (const Component *component, int x, int y, float kept, float added)
{
  int was = get_sample (component, x, y);
  int code = 0.5f + component->offset + kept * (was - component->offset) + added * component->range;

  if (code != was)
    set_sample (component, x, y, CLAMP (code, 0, (1 << component->depth) - 1));
}

/* Samples `first` to `last` of row `y`. */
static void
merge_run (Component component, const float from_rgb[3], int first, int last, int y,
           const GlassGlPatch *before, const GlassGlPatch *after)
{
  Taps rows = pixels_at (component.y, y, component.n_fields);
  int halved = component.x.halved, x0 = MAX ((first << halved) - halved, 0);
  int n_pixels = MIN ((last + 1) << halved, component.x.n_pixels) - x0;
  float old[RUN_PX][4], new[RUN_PX][4];
  /* At each pixel: the fraction of the component that stayed, and what the drawing added to it. */
  float kept[RUN_PX] = {0}, added[RUN_PX] = {0};

  for (int j = 0; j < rows.n; j++) {
    get_texels (before, x0, rows.at[j], n_pixels, old);
    get_texels (after, x0, rows.at[j], n_pixels, new);
    for (int x = 0; x < n_pixels; x++) {
      float sum = 0;

      for (int i = 0; i < 3; i++)
        sum += from_rgb[i] * (new[x][i] - new[x][3] * old[x][i]);
      kept[x] += rows.weights[j] * new[x][3];
      added[x] += rows.weights[j] * sum;
    }
  }
  for (int x = first; x <= last && !halved; x++)
    change_sample (&component, x, y, kept[x - x0], added[x - x0]);
  for (int x = first; x <= last && halved; x++) {
    Taps columns = pixels_at (component.x, x, 1);

    change_sample (&component, x, y, filter (columns, kept, x0), filter (columns, added, x0));
  }
}

GlassBox
glass_gl_samples_in (const GstVideoFrame *frame, int c, GlassBox box)
{
  int x_sub = frame->info.finfo->w_sub[c], y_sub = frame->info.finfo->h_sub[c];
  /* Rows of halved chroma come in pairs, one for each field. */
  int in_pairs = y_sub ? glass_gl_count_fields (frame) - 1 : 0;

  return (GlassBox){
      box.x0 >> x_sub, box.y0 >> y_sub & ~in_pairs, (box.x1 + x_sub) >> x_sub,
      MIN (((box.y1 - 1) >> y_sub | in_pairs) + 1, GST_VIDEO_FRAME_COMP_HEIGHT (frame, c))};
}

void
glass_gl_samples_merge (GstVideoFrame *frame, GlassBox drawn, GlassGlPatch before,
                        GlassGlPatch after)
{
  GlassGlMatrices matrices = glass_gl_matrices (&frame->info);

  for (guint c = 0; c < MIN (GST_VIDEO_FRAME_N_COMPONENTS (frame), 3); c++) {
    Component component = component_of (frame, c);
    GlassBox box = glass_gl_samples_in (frame, c, drawn);
    int run = (RUN_PX - 1) >> component.x.halved;

    for (int y = box.y0; y < box.y1; y++)
      for (int x = box.x0; x < box.x1; x += run)
        merge_run (component, matrices.from_rgb[c], x, MIN (x + run, box.x1) - 1, y, &before,
                   &after);
  }
}
