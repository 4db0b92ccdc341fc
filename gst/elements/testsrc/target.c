/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "testsrc/target.h"

#define WIDTH GLASS_TARGET_WIDTH_PX

/* Colours are 0xRRGGBB. */
#define GREY(level) (0x010101u * (level))
#define BLACK GREY (0)
#define WHITE GREY (255)

typedef struct Band Band;

struct Band {
  guint32 (*colour_at) (const Band *band, int x, int y); /* y is from the band's top. */
  int top;
  int size_px; /* Of a stripe, a square or a text dot. */
  guint32 ink, paper;
};

static guint32
columns (const Band *band, int x, int y)
{
  return x / band->size_px % 2 ? band->paper : band->ink;
}

static guint32
rows (const Band *band, int x, int y)
{
  return columns (band, y, x);
}

static guint32
diagonals (const Band *band, int x, int y)
{
  return columns (band, x + y, 0);
}

static guint32
checkerboard (const Band *band, int x, int y)
{
  return columns (band, x + y / band->size_px * band->size_px, 0);
}

static guint32
ramp (const Band *band, int x, int y)
{
  return GREY ((2 * 255 * x + WIDTH - 1) / (2 * (WIDTH - 1)));
}

static guint32
greys (const Band *band, int x, int y)
{
  return GREY (MIN (32 * (x / band->size_px), 255));
}

static guint32
patches (const Band *band, int x, int y)
{
  static const guint32 colours[2][6] = {
      {0xff0000, 0x00ff00, 0x0000ff, 0x00ffff, 0xff00ff, 0xffff00},
      {0xc89678, 0x5a823c, 0x648cc8, 0xff8c00, 0x6e3ca0, 0x502814},
  };

  return colours[y / band->size_px][x / band->size_px];
}

static guint32
text (const Band *band, int x, int y)
{
  static const char words[] = "SPHINX OF BLACK QUARTZ JUDGE MY VOW  ";
  /* A to Z, five dots by seven: one byte a row, from the top. */
  static const guint64 glyphs[] = {
      0x0e11111f111111, 0x1e11111e11111e, 0x0e11101010110e, 0x1e11111111111e, 0x1f10101e10101f,
      0x1f10101e101010, 0x0e11101711110f, 0x1111111f111111, 0x0e04040404040e, 0x0101010101110e,
      0x11121418141211, 0x1010101010101f, 0x111b1515111111, 0x11191513111111, 0x0e11111111110e,
      0x1e11111e101010, 0x0e11111115120d, 0x1e11111e141211, 0x0f10100e01011e, 0x1f040404040404,
      0x1111111111110e, 0x11111111110a04, 0x1111111515150a, 0x11110a040a1111, 0x11110a04040404,
      0x1f01020408101f,
  };
  const int advance = 6, leading = 11, ascent = 2;
  int across = x / band->size_px, down = y / band->size_px;
  char letter = words[(across / advance + 10 * (down / leading)) % (sizeof words - 1)];
  int row = down % leading - ascent;

  if (letter == ' ' || row < 0 || row > 6)
    return band->paper;
  return glyphs[letter - 'A'] >> (8 * (6 - row) + 5 - across % advance) & 1 ? band->ink
                                                                            : band->paper;
}

/* Rows 0-389 and those from 2172 are the ones that the phone was measured over. The rest are
 * authored. */
static const Band bands[] = {
    {columns, 0, WIDTH / 2, BLACK, WHITE},
    {ramp, 260},
    {greys, 390, WIDTH / 9},
    {patches, 560, WIDTH / 6},
    {columns, 950, 2, WHITE, BLACK},
    {columns, 1030, 8, WHITE, BLACK},
    {columns, 1110, 32, WHITE, BLACK},
    {columns, 1190, 16, 0xff0000, 0x00ffff},
    {columns, 1270, 16, 0x0000ff, 0xffff00},
    {rows, 1350, 8, WHITE, BLACK},
    {diagonals, 1478, 16, WHITE, BLACK},
    {text, 1602, 5, BLACK, WHITE},
    {text, 1767, 3, WHITE, BLACK},
    {checkerboard, 1899, 39, WHITE, BLACK},
    {columns, 2172, WIDTH / 2, BLACK, WHITE},
    {columns, 2262, 4, WHITE, BLACK},
    {columns, 2342, 16, WHITE, BLACK},
    {columns, 2422, WIDTH, BLACK},
    {NULL, GLASS_TARGET_HEIGHT_PX},
};

static void
draw_exactly (GstVideoFrame *frame)
{
  for (const Band *band = bands; band->colour_at; band++)
    for (int y = band->top; y < band[1].top; y++) {
      guint8 *pixel = (guint8 *) frame->data[0] + y * frame->info.stride[0];

      for (int x = 0; x < WIDTH; x++, pixel += 4)
        GST_WRITE_UINT32_BE (pixel, band->colour_at (band, x, y - band->top) << 8 | 0xff);
    }
}

void
glass_target_draw (GstVideoFrame *frame)
{
  GstVideoFrame exact = {0};

  gst_video_info_set_format (&exact.info, GST_VIDEO_FORMAT_RGBA, WIDTH, GLASS_TARGET_HEIGHT_PX);
  exact.data[0] = g_malloc (exact.info.size);

  GstVideoConverter *scaler = gst_video_converter_new (
      &exact.info, &frame->info,
      gst_structure_new ("options", GST_VIDEO_CONVERTER_OPT_RESAMPLER_METHOD,
                         GST_TYPE_VIDEO_RESAMPLER_METHOD, GST_VIDEO_RESAMPLER_METHOD_LINEAR, NULL));

  draw_exactly (&exact);
  gst_video_converter_frame (scaler, &exact, frame);
  gst_video_converter_free (scaler);
  g_free (exact.data[0]);
}
