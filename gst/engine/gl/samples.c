/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/samples.h"

#include "gl/picture.h"

/* Pixels converted at a time. */
#define RUN_PX 256

/* One of R, G, B or of Y, U, V. */
typedef struct {
  guint8 *data;
  int stride, pixel_stride, width, height;
  int depth, shift;
  int halved_x, halved_y;        /* 0 or 1. */
  gboolean cosited_x, cosited_y; /* On the first of its two pixels, not between them. */
  float offset, range;
  float to_rgb[3], from_rgb[3];
} Component;

typedef struct {
  int n_components;
  int n_fields; /* The rows of each component alternate between them. */
  Component components[3];
} Layout;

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

static Layout
layout_of (const GstVideoFrame *frame)
{
  const GstVideoFormatInfo *format = frame->info.finfo;
  Layout layout = {MIN (format->n_components, 3), glass_gl_count_fields (frame)};
  int offsets[GST_VIDEO_MAX_COMPONENTS], ranges[GST_VIDEO_MAX_COMPONENTS];

  gst_video_color_range_offsets (frame->info.colorimetry.range, format, offsets, ranges);
  for (int c = 0; c < layout.n_components; c++) {
    /* GStreamer 1.22 gives P010's V an offset of one byte, where it means one sample. */
    int offset = format->depth[c] > 8 ? GST_ROUND_UP_2 (format->poffset[c]) : format->poffset[c];

    layout.components[c] = (Component){
        .data = (guint8 *) frame->data[format->plane[c]] + offset,
        .stride = GST_VIDEO_FRAME_COMP_STRIDE (frame, c),
        .pixel_stride = GST_VIDEO_FRAME_COMP_PSTRIDE (frame, c),
        .width = GST_VIDEO_FRAME_COMP_WIDTH (frame, c),
        .height = GST_VIDEO_FRAME_COMP_HEIGHT (frame, c),
        .depth = format->depth[c],
        .shift = format->shift[c],
        .halved_x = format->w_sub[c],
        .halved_y = format->h_sub[c],
        .cosited_x = frame->info.chroma_site & GST_VIDEO_CHROMA_SITE_H_COSITED,
        .cosited_y = frame->info.chroma_site & GST_VIDEO_CHROMA_SITE_V_COSITED,
        .offset = offsets[c],
        .range = ranges[c],
    };
  }

  GlassGlMatrices matrices = glass_gl_matrices (&frame->info);

  for (int c = 0; c < 3; c++) {
    memcpy (layout.components[c].to_rgb, matrices.to_rgb[c], sizeof matrices.to_rgb[c]);
    memcpy (layout.components[c].from_rgb, matrices.from_rgb[c], sizeof matrices.from_rgb[c]);
  }
  return layout;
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
samples_at (int pixel, int halved, gboolean cosited, int n_samples, int n_fields)
{
  if (!halved)
    return (Taps){1, {pixel}, {1}};

  int quarters = 2 * (pixel >> (n_fields - 1)) + (cosited ? 4 : 3), after = quarters / 4;
  float fraction = quarters % 4 / 4.0f;

  return confine ((Taps){2, {after - 1, after}, {1 - fraction, fraction}}, pixel, n_samples,
                  n_fields);
}

/* The pixels that a sample is filtered from. */
static inline Taps
pixels_at (int sample, int halved, gboolean cosited, int n_pixels, int n_fields)
{
  int first = 2 * (sample >> (n_fields - 1));

  if (!halved)
    return (Taps){1, {sample}, {1}};
  return confine (cosited ? (Taps){3, {first - 1, first, first + 1}, {0.25f, 0.5f, 0.25f}}
                          : (Taps){2, {first, first + 1}, {0.5f, 0.5f}},
                  sample, n_pixels, n_fields);
}

/* A run of one row of samples, less their offset, added in at `weight`. */
static inline void
add_samples (Component component, int x0, int y, int n_samples, float weight, float *levels)
{
  for (int x = 0; x < n_samples; x++)
    levels[x] += weight * (get_sample (&component, x0 + x, y) - component.offset);
}

/* A component at each pixel of a run, as a fraction of its range. */
static void
read_run (Component component, int n_fields, int x0, int y, int n_pixels, float *levels)
{
  Taps rows = samples_at (y, component.halved_y, component.cosited_y, component.height, n_fields);
  int first = MAX ((x0 >> component.halved_x) - component.halved_x, 0);
  int end =
      MIN (((x0 + n_pixels - 1) >> component.halved_x) + component.halved_x + 1, component.width);
  float halved[RUN_PX] = {0};

  for (int j = 0; j < rows.n; j++)
    add_samples (component, first, rows.at[j], end - first, rows.weights[j] / component.range,
                 component.halved_x ? halved : levels);
  for (int x = 0; x < n_pixels && component.halved_x; x++) {
    Taps columns = samples_at (x0 + x, 1, component.cosited_x, component.width, 1);

    levels[x] = glass_lerp (halved[columns.at[0] - first], halved[columns.at[1] - first],
                            columns.weights[1]);
  }
}

static void
write_run (GlassGlPatch patch, const Layout *layout, int x0, int y, int n_pixels,
           float levels[3][RUN_PX])
{
  guint16 *words = (guint16 *) patch.data + (patch.deep ? texel_index (&patch, x0, y) : 0);
  guint8 *bytes = (guint8 *) patch.data + texel_index (&patch, x0, y);
  const Component *components = layout->components;
  int full = patch.deep ? G_MAXUINT16 : G_MAXUINT8, codes[3][RUN_PX];

  for (int i = 0; i < 3; i++)
    for (int x = 0; x < n_pixels; x++)
      /* NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lrintf () is slow. */
      codes[i][x] = 0.5f + full * glass_saturate (components[0].to_rgb[i] * levels[0][x] +
                                                  components[1].to_rgb[i] * levels[1][x] +
                                                  components[2].to_rgb[i] * levels[2][x]);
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
  Layout layout = layout_of (frame);

  for (int y = patch.box.y0; y < patch.box.y1; y++)
    for (int x0 = patch.box.x0; x0 < patch.box.x1; x0 += RUN_PX) {
      int n_pixels = MIN (RUN_PX, patch.box.x1 - x0);
      float levels[3][RUN_PX] = {0};

      for (int c = 0; c < layout.n_components; c++)
        read_run (layout.components[c], layout.n_fields, x0, y, n_pixels, levels[c]);
      write_run (patch, &layout, x0, y, n_pixels, levels);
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

/* What the drawing did to a component, at each pixel of a run. */
typedef struct {
  float kept[RUN_PX], added[RUN_PX];
} Change;

static void
find_change (Change *change, Component component, int x0, Taps rows, int n_pixels,
             const GlassGlPatch *before, const GlassGlPatch *after)
{
  float old[RUN_PX][4], new[RUN_PX][4];

  for (int j = 0; j < rows.n; j++) {
    get_texels (before, x0, rows.at[j], n_pixels, old);
    get_texels (after, x0, rows.at[j], n_pixels, new);
    for (int x = 0; x < n_pixels; x++) {
      float added = 0;

      for (int i = 0; i < 3; i++)
        added += component.from_rgb[i] * (new[x][i] - new[x][3] * old[x][i]);
      change->kept[x] += rows.weights[j] * new[x][3];
      change->added[x] += rows.weights[j] * added;
    }
  }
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
merge_run (Component component, int first, int last, int y, Taps rows, int width,
           const GlassGlPatch *before, const GlassGlPatch *after)
{
  int x0 = MAX ((first << component.halved_x) - component.halved_x, 0);
  int x1 = MIN ((last + 1) << component.halved_x, width);
  Change change = {0};

  find_change (&change, component, x0, rows, x1 - x0, before, after);
  for (int x = first; x <= last && !component.halved_x; x++)
    change_sample (&component, x, y, change.kept[x - x0], change.added[x - x0]);
  for (int x = first; x <= last && component.halved_x; x++) {
    Taps columns = pixels_at (x, 1, component.cosited_x, width, 1);
    float kept = 0, added = 0;

    for (int i = 0; i < columns.n; i++) {
      kept += columns.weights[i] * change.kept[columns.at[i] - x0];
      added += columns.weights[i] * change.added[columns.at[i] - x0];
    }
    change_sample (&component, x, y, kept, added);
  }
}

void
glass_gl_samples_merge (GstVideoFrame *frame, GlassBox drawn, GlassGlPatch before,
                        GlassGlPatch after)
{
  Layout layout = layout_of (frame);

  for (int c = 0; c < layout.n_components; c++) {
    Component component = layout.components[c];
    /* Rows of halved chroma come in pairs, one for each field. */
    int in_pairs = component.halved_y ? layout.n_fields - 1 : 0;
    int first_y = drawn.y0 >> component.halved_y & ~in_pairs;
    int last_y = MIN ((drawn.y1 - 1) >> component.halved_y | in_pairs, component.height - 1);
    int last_x = (drawn.x1 - 1) >> component.halved_x, run = (RUN_PX - 1) >> component.halved_x;

    for (int y = first_y; y <= last_y; y++) {
      Taps rows = pixels_at (y, component.halved_y, component.cosited_y, frame->info.height,
                             layout.n_fields);

      for (int x = drawn.x0 >> component.halved_x; x <= last_x; x += run)
        merge_run (component, x, MIN (x + run - 1, last_x), y, rows, frame->info.width, &before,
                   &after);
    }
  }
}
