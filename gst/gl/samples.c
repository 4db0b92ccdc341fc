#include "gl/samples.h"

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

static void
set_matrix (Layout *layout, const GstVideoInfo *info)
{
  double kr, kb;

  if (!gst_video_color_matrix_get_Kr_Kb (info->colorimetry.matrix, &kr, &kb))
    gst_video_color_matrix_get_Kr_Kb (GST_VIDEO_COLOR_MATRIX_BT709, &kr, &kb);

  double kg = 1 - kr - kb, u = 2 - 2 * kb, v = 2 - 2 * kr;
  const double to_rgb[3][3] = {{1, 1, 1}, {0, -u * kb / kg, u}, {v, -v * kr / kg, 0}};
  const double from_rgb[3][3] = {{kr, kg, kb}, {-kr / u, -kg / u, 0.5}, {0.5, -kg / v, -kb / v}};

  for (int c = 0; c < 3; c++)
    for (int i = 0; i < 3; i++) {
      layout->components[c].to_rgb[i] = GST_VIDEO_INFO_IS_RGB (info) ? c == i : to_rgb[c][i];
      layout->components[c].from_rgb[i] = GST_VIDEO_INFO_IS_RGB (info) ? c == i : from_rgb[c][i];
    }
}

static Layout
layout_of (const GstVideoFrame *frame)
{
  const GstVideoFormatInfo *format = frame->info.finfo;
  Layout layout = {MIN (format->n_components, 3), GST_VIDEO_FRAME_IS_INTERLACED (frame) ? 2 : 1};
  int offsets[GST_VIDEO_MAX_COMPONENTS], ranges[GST_VIDEO_MAX_COMPONENTS];

  gst_video_color_range_offsets (frame->info.colorimetry.range, format, offsets, ranges);
  for (int c = 0; c < layout.n_components; c++) {
    layout.components[c] = (Component){
        .data = GST_VIDEO_FRAME_COMP_DATA (frame, c),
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
    layout.n_fields = MIN (layout.n_fields, layout.components[c].height);
  }
  set_matrix (&layout, &frame->info);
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

static inline void
get_texel (const GlassGlPatch *patch, int x, int y, float rgba[4])
{
  gsize index = texel_index (patch, x, y);

  for (int i = 0; i < 4; i++)
    rgba[i] = patch->deep ? ((guint16 *) patch->data)[index + i] * (1.0f / G_MAXUINT16)
                          : ((guint8 *) patch->data)[index + i] * (1.0f / G_MAXUINT8);
}

static inline void
set_texel (const GlassGlPatch *patch, int x, int y, const float rgba[4])
{
  gsize index = texel_index (patch, x, y);

  for (int i = 0; i < 4; i++)
    if (patch->deep)
      ((guint16 *) patch->data)[index + i] = lrintf (glass_saturate (rgba[i]) * G_MAXUINT16);
    else
      ((guint8 *) patch->data)[index + i] = lrintf (glass_saturate (rgba[i]) * G_MAXUINT8);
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
  float share = quarters % 4 / 4.0f;

  return confine ((Taps){2, {after - 1, after}, {1 - share, share}}, pixel, n_samples, n_fields);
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

static void
add_component (Component component, int n_fields, int x0, int y, int n_pixels, float rgba[][4])
{
  Taps rows = samples_at (y, component.halved_y, component.cosited_y, component.height, n_fields);

  for (int x = 0; x < n_pixels; x++) {
    Taps columns = samples_at (x0 + x, component.halved_x, component.cosited_x, component.width, 1);
    float level = -component.offset;

    for (int j = 0; j < rows.n; j++)
      for (int i = 0; i < columns.n; i++)
        level += rows.weights[j] * columns.weights[i] *
                 get_sample (&component, columns.at[i], rows.at[j]);
    level /= component.range;
    for (int i = 0; i < 3; i++)
      rgba[x][i] += component.to_rgb[i] * level;
  }
}

void
glass_gl_samples_read (const GstVideoFrame *frame, GlassGlPatch patch)
{
  Layout layout = layout_of (frame);

  for (int y = patch.box.y0; y < patch.box.y1; y++)
    for (int x0 = patch.box.x0; x0 < patch.box.x1; x0 += RUN_PX) {
      int n_pixels = MIN (RUN_PX, patch.box.x1 - x0);
      float rgba[RUN_PX][4] = {0};

      for (int c = 0; c < layout.n_components; c++)
        add_component (layout.components[c], layout.n_fields, x0, y, n_pixels, rgba);
      for (int x = 0; x < n_pixels; x++) {
        rgba[x][3] = 1;
        set_texel (&patch, x0 + x, y, rgba[x]);
      }
    }
}

static inline void
merge_sample (const Component *component, int x, int y, Taps columns, Taps rows,
              const GlassGlPatch *before, const GlassGlPatch *after)
{
  float kept = 0, added = 0;

  for (int j = 0; j < rows.n; j++)
    for (int i = 0; i < columns.n; i++) {
      float weight = rows.weights[j] * columns.weights[i], old[4], new[4];

      get_texel (before, columns.at[i], rows.at[j], old);
      get_texel (after, columns.at[i], rows.at[j], new);
      kept += weight * new[3];
      for (int k = 0; k < 3; k++)
        added += weight * component->from_rgb[k] * (new[k] - new[3] * old[k]);
    }

  int was = get_sample (component, x, y);
  int code =
      lrintf (component->offset + kept * (was - component->offset) + added * component->range);

  if (code != was)
    set_sample (component, x, y, CLAMP (code, 0, (1 << component->depth) - 1));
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

    for (int y = first_y; y <= last_y; y++) {
      Taps rows = pixels_at (y, component.halved_y, component.cosited_y, frame->info.height,
                             layout.n_fields);

      for (int x = drawn.x0 >> component.halved_x; x <= (drawn.x1 - 1) >> component.halved_x; x++)
        merge_sample (&component, x, y,
                      pixels_at (x, component.halved_x, component.cosited_x, frame->info.width, 1),
                      rows, &before, &after);
    }
  }
}
