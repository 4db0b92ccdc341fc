/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The inner loops. Every set of kernels gives the same bits.
 *
 * A "sample" is one channel of the frame with its top bit at bit 14, whatever its depth. A "level"
 * is R', G' or B' from 0 to GLASS_WHITE. An "overlay" is what is drawn over the frame: the frame is
 * multiplied by its `keep` (1 - alpha), and its premultiplied `colour` is added. That is a level
 * times 4, until `encode` makes it a sample. A "unit" is the bytes of one step along a row.
 * A "fraction" is signed and over 32768, with 32767 for 1.
 *
 * Kernels touch exactly `n` pixels of a frame, but may run up to GLASS_SLACK entries past the end
 * of any other row. A row that is halved, upsampled into or subsampled starts on a multiple of 4
 * bytes, since ORC takes its entries in pairs. */
#pragma once

#include "cpu/blocks.h"
#include "cpu/scratch.h"
#include "model/colourspace.h"
#include "model/levels.h"

#define INLINE static inline __attribute__ ((always_inline))

#define GLASS_WHITE (255 << 5)
#define GLASS_ONE (1 << 15) /* A gain or a keep that changes nothing. */
#define GLASS_LEVEL_BITS 11 /* Fractional bits of a level of the pyramid that is `wanted`. */
#define GLASS_SLACK 64
#define GLASS_MARGIN 32
#define GLASS_MAX_FILTER_RADIUS 160

/* Where a channel lies in a row: `depth` bits from bit `shift` of each little-endian unit. */
typedef struct {
  int unit_bytes, shift, depth;
} GlassPacking;

/* The channels that share a unit. */
typedef struct {
  int n_channels;
  GlassPacking packings[3];
} GlassUnit;

/* Symmetric. weights[i] is over 65536, and for the taps on both sides, so the middle one counts
 * twice. */
typedef struct {
  int radius;
  guint16 bias;
  guint16 weights[GLASS_MAX_FILTER_RADIUS + 1];
} GlassFilter;

/* near + (far - near) weight / 65536, so the weight is below a half. */
typedef struct {
  const guint16 *near, *far;
  gint16 weight;
} GlassRowMix;

/* `n_rows` of `n` entries, and how far apart they are where they are read and written. */
typedef struct {
  int n, n_rows, in_pitch, out_pitch;
} GlassRowSet;

/* Samples to levels. Gains are over 65536; without `has_chroma`, `luma` scales each channel. */
typedef struct {
  gboolean has_chroma;
  guint16 luma, red_v, green_u, green_v, blue_u;
  gint16 offset[3];
} GlassDecoding;

/* An R'G'B' overlay to the frame's samples. Gains are over 65536. With `has_matrix`, the first row
 * is added up, and the others are blue or red less the rest. Without, each channel takes the sum of
 * gains[0][0] and gains[0][1], because deep RGB needs a little more than 1. */
typedef struct {
  gboolean has_matrix;
  guint16 gains[3][3];
  guint16 black[3];
} GlassEncoding;

/* Rows of samples under the Gaussians of GlassBackdrop. `fine` and `line` hold NULLs where they are
 * not needed. */
typedef struct {
  GlassRowMix wide[3];
  const guint16 *fine[3], *line[3];
  gint16 detail; /* A fraction. */
} GlassBlurRows;

/* An image as levels: the cells of `box`. Each row may be read from GLASS_MARGIN entries before it
 * to GLASS_SLACK after it, and so may a row past the last. */
typedef struct {
  guint16 *planes[3];
  int stride;
  GlassBox box;
  int x_shift, y_shift; /* A cell is 1 << this many pixels. */
} GlassPlanes;

/* The same image with the channels of each cell together, in four words, for a lens to gather. */
typedef struct {
  guint16 *words;
  int stride; /* In words. */
  GlassBox box;
  int x_shift, y_shift;
} GlassTexels;

/* Where the pixels of a row read an image, from (x, y) on. The arrays are those of the first block,
 * and the next block's are `stride` bytes on. */
typedef struct {
  int x, y, stride;
  const GlassShifts *shifts;
  const GlassExtras *extras; /* Or NULL. */
  const gint16 *weights;     /* Or NULL. A pixel whose weight is 0 may be passed over. */
} GlassReads;

/* For each pixel, the word of an image's first cell, and the fractions across and down. */
typedef struct {
  guint32 *index, *fractions;
} GlassSources;

/* A row of pixels that lies between two rows of levels. Entry 0 is column `x`. */
typedef struct {
  const guint16 *above, *below;
  int pitch; /* From one channel to the next. */
  int x;
  gint16 down; /* A fraction. */
} GlassLevelRow;

/* One number in every lane of the widest vector, so that a short run need not spread it first. */
typedef struct {
  _Alignas(GLASS_CACHE_LINE) gint16 lanes[32];
} GlassConstant;

/* GlassTone. The offsets are levels, and the rest are fractions of 4. */
typedef struct {
  GlassConstant offset[3], gain, bend, chroma, chroma_slope, chroma_bend;
} GlassToneMath;

/* The numbers of a pane that are the same for all its pixels. They are fractions, but for the
 * tint's, which are as a tone's. */
typedef struct {
  gboolean has_wide, has_outer, has_bleed, has_tint, has_toning, has_cast;
  gboolean is_extended; /* The plan's. */
  gboolean
      is_plain; /* As small glass is on SDR: grey tones, and no bleed, tint, cast or `under`. */
  GlassDecoding decoding;                 /* The frame's. */
  GlassConstant wide_darker, wide_excess; /* The second is `wide_lighter` less the first. */
  GlassConstant bleed_on_light, bleed_on_dark;
  GlassToneMath tone, bleed_tone, highlight_tone, cast_tone;
  GlassConstant tint_offset[3], tint_gain[3], tint_own, tint_opacity;
  GlassConstant toning, darkening, sparing, under;
  GlassConstant excess_luma, excess_chroma; /* Fractions of 2. The first is less the second. */
  GlassConstant ceiling;                    /* The highlight's, as a level. */
} GlassShadeMath;

/* What the pixels of a run show. Only a rim needs the last two, and the last is samples unless it
 * is extended-range signal. */
typedef struct {
  GlassLevelRow lens, wide, bleed, cast, outer, frame;
} GlassShadeRows;

typedef struct {
  guint16 *colour[3], *keep;
} GlassOverlayRow;

/* Where a row of pixels lies in a sprite's image, in 32.32 fixed point from its first texel. The
 * step is positive. */
#define GLASS_TEXEL ((gint64) 1 << 32)

typedef struct {
  const GlassImage *image;
  gint64 u, v, step;
  float opacity;
} GlassSpriteRow;

#define GLASS_SOFT_STEP 4

typedef struct {
  const GlassPane *pane;
  GlassGrid grid;
  /* The ramp of coverage, the contour, the fade, the rim and the highlight all lie within these
   * distances outside and inside the outline. */
  float lines_outer_px, lines_inner_px;
  float rim_px, lens_px; /* From these depths on, a block needs no rim part, and no lens part. */
  float level_slope;     /* The most by which the lens's level changes over a px. */
  float centre_x_px, centre_y_px;
  guint parts; /* Those that every block with any face has. */
  /* The shade and the shadow depend on depth alone, and change so slowly that they can be
   * interpolated from every GLASS_SOFT_STEP columns and rows. */
  gboolean is_soft;
} GlassTraceInput;

/* A soft edge's shade and shadow, from the first pixel that is traced, in the rows above and below
 * it. They may be read GLASS_BLOCK entries past the last pixel. */
typedef struct {
  const float *shade[2], *shadow[2];
  float down;
} GlassSoftRows;

/* The bounds of what has been read of the backdrop, in sub-pixels, kept apart for each vector lane.
 */
typedef struct {
  gint32 x0[GLASS_BLOCK], y0[GLASS_BLOCK], x1[GLASS_BLOCK], y1[GLASS_BLOCK];
} GlassReadBounds;

/* See surface.h. */
typedef struct GlassSurface GlassSurface;

typedef struct {
  const char *name;

  /* The mean of 1 << `halvings` rows of a frame. `halvings` is at most 5, and the packing is from
   * glass_packing_for_reading (). */
  void (*read) (guint16 *out, const guint8 *const *rows, int halvings, int n, GlassPacking packing);
  /* [1 3 3 1] / 8 from in[2 i]. */
  void (*halve) (guint16 *out, const guint16 *in, int n);
  /* Over the rows taps[-radius] to taps[radius]. */
  void (*filter) (guint16 *out, const guint16 *const *taps, const GlassFilter *filter, int n);
  /* Two samples from each of `n`, linearly: `cosited` puts the first where its source is. */
  void (*upsample) (guint16 *out, const guint16 *in, gboolean cosited, int n);
  void (*mix) (guint16 *out, GlassRowMix rows, int n);
  /* in[2 i] and in[2 i + 1]: apart, or as their mean. */
  void (*split) (guint16 *even, guint16 *odd, const guint16 *in, int n);
  void (*pair_means) (guint16 *out, const guint16 *in, int n);
  /* For levels: the sum over j of weights[j] times the mean of rows[2 j] and rows[2 j + 1]. The
   * weights are fractions, but for the first, which is whatever makes their sum 1. */
  void (*reduce) (guint16 *out, const guint16 *const *rows, const GlassConstant *weights,
                  int n_pairs, GlassRowSet set);
  /* From samples to levels. */
  void (*decode) (guint16 *const levels[3], const GlassBlurRows *rows,
                  const GlassDecoding *decoding, int n);
  /* The samples of `n` pixels, from an even column. Subsampled chroma is repeated, so that it reads
   * no other pair of rows. */
  void (*read_pixels) (guint16 *const samples[3], const GlassSurface *surface, int x, int y, int n);
  /* From `from` towards `to`, by as far as each entry of `wanted` is past the pyramid's `level`. */
  void (*mix_levels) (guint16 *out, GlassRowMix from, GlassRowMix to, const gint16 *wanted,
                      int level, int n);

  /* These three take up to GLASS_BLOCK blocks, from pixel (x, y). The first gives the depth at the
   * middle of each, and needs room for GLASS_BLOCK. */
  void (*block_depths) (float *depths_px, const GlassTraceInput *input, int n_blocks, int x, int y);
  /* Writes them end to end, says in `parts` what each has, and widens `seen`. */
  void (*trace) (guint8 *blocks, guint8 *parts, GlassReadBounds *seen, const GlassTraceInput *input,
                 const GlassSoftRows *soft, int n_blocks, int x, int y);
  /* The same where a soft edge has only its shade, or only its shadow. `part` is the one that the
   * blocks then have: GLASS_BLOCK_FACE or GLASS_BLOCK_SHADOW. */
  void (*trace_soft) (guint8 *blocks, guint part, const GlassTraceInput *input,
                      const GlassSoftRows *soft, int n_blocks);
  /* GLASS_BLOCK entries of GlassSoftRows, from pixel (x, y). */
  void (*trace_darkening) (float *shades, float *shadows, const GlassTraceInput *input, int x,
                           int y);
  /* These two take a row of cells, which are the pixels of `input`. The first gives the level of
   * the pyramid that the lens wants. The second gives where a moved image is read, from pixel i of
   * row 0 of `pixels`. */
  void (*trace_levels) (gint16 *wanted, const GlassTraceInput *input, int x, int y, int n);
  void (*trace_moves) (GlassShifts *shifts, const GlassTraceInput *input, const GlassMix *mix,
                       GlassGrid pixels, int x, int y, int n);

  void (*interleave) (guint16 *texels, const guint16 *const planes[3], int n);
  /* These two read an image bilinearly, without the extras. The first writes whole blocks, and the
   * second can then take those of several runs at once. */
  void (*locate) (GlassSources out, const GlassTexels *image, const GlassReads *reads, int n);
  void (*gather) (guint16 *const out[3], const GlassTexels *image, GlassSources sources, int n);
  /* Both steps with the extras: each channel at its own place, and the mean over any spread. */
  void (*gather_apart) (guint16 *const out[3], const GlassTexels *image, const GlassReads *reads,
                        int n);
  /* The overlay of a run of blocks that all have the same parts. On extended-range signal, its
   * colour is not multiplied by 4. */
  void (*shade) (const GlassOverlayRow *out, const GlassShadeMath *math, const GlassShadeRows *rows,
                 const guint8 *blocks, guint parts, int x, int n);
  /* An overlay with no colour. Its keep is from `keeps`, for whole blocks, or else is `keep`. */
  void (*darken) (GlassOverlayRow out, const guint16 *keeps, guint16 keep, int n);
  /* Puts the shadow's colour in the place of what such an overlay takes away. */
  void (*cast) (const GlassOverlayRow *out, const GlassShadeMath *math, const GlassLevelRow *cast,
                int x, int n);
  /* `scratch` has room for 4 words for each of `n` and of the image's width + 2. */
  void (*sprite) (GlassOverlayRow out, const GlassSpriteRow *row, guint16 *scratch, int n);

  void (*encode) (GlassOverlayRow row, const GlassEncoding *encoding, int n);
  /* For subsampled chroma. The first fills in the U, V and keep of `n` samples from twice as many
   * pixels in each of two rows; `cosited` reads from index -1. The second encodes only the luma,
   * and blends it into a frame. */
  void (*encode_chroma) (const GlassOverlayRow *out, const GlassOverlayRow *above,
                         const GlassOverlayRow *below, const GlassEncoding *encoding,
                         gboolean cosited, int n);
  void (*blend_luma) (guint8 *row, const GlassOverlayRow *overlay, const GlassEncoding *encoding,
                      int n, const GlassUnit *unit);
  /* These two take a row for each channel of the unit. */
  void (*blend) (guint8 *row, const guint16 *const *colour, const guint16 *keep, int n,
                 const GlassUnit *unit);
  /* The unit's other bits come from `old_row`, which may be `row`. */
  void (*store) (guint8 *row, const guint8 *old_row, const GlassRowMix *samples, int n,
                 const GlassUnit *unit);

  /* In place, from the levels of HDR video to those of extended-range signal, which run from
   * GLASS_EXTENDED_LEAST to GLASS_EXTENDED_MOST. */
  void (*extend) (guint16 *const levels[3], const GlassColourSpace *hdr, int n);
  /* In place, from an overlay on extended-range signal to one on the video. Its colour comes
   * signed, with `white` for 1. `frame` is the video's levels, or NULL if none of that is kept. */
  void (*recode) (GlassOverlayRow row, int white, guint16 *const frame[3],
                  const GlassColourSpace *hdr, int n);
} GlassKernels;

/* ORC, with C for what ORC cannot express. */
extern const GlassKernels glass_kernels_portable;
/* Each only where config.h has its HAVE_..._KERNELS. v128 is NEON on ARM, and SSE4.1 on x86. */
extern const GlassKernels glass_kernels_v128, glass_kernels_avx2, glass_kernels_avx512;

/* The sets that this processor runs, from the portable one to the fastest, and then NULL. */
const GlassKernels *glass_kernels_get (guint index);
/* The fastest, unless GLASS_KERNELS in the environment names another of them. */
const GlassKernels *glass_kernels_choose (void);

/* For files that are compiled once for each set. */
#ifndef GLASS_KERNEL_SET
#define GLASS_KERNEL_SET portable
#define GLASS_NO_INTRINSICS
#define GLASS_VECTOR_BITS 128
#endif
#define KERNEL(name) G_PASTE (glass_##name##_, GLASS_KERNEL_SET)
#define GLASS_DECLARE_KERNEL(name) __typeof__ (*glass_kernels_portable.name) KERNEL (name)

static inline int
glass_packing_read (GlassPacking packing, const guint8 *unit)
{
  const guint8 *at = unit + packing.shift / 8;

  if (packing.depth == 8)
    return *at;
  return (at[0] | at[1] << 8) >> packing.shift % 8 & ((1 << packing.depth) - 1);
}

/* The top bits of a channel: as many as leave room to add up 1 << `halvings` rows, and at most the
 * 13 of a level, which leaves room for the bias of a filter. */
static inline GlassPacking
glass_packing_for_reading (GlassPacking packing, int halvings)
{
  int depth = MIN (packing.depth, 15 - MAX (halvings, 2));

  return (GlassPacking){packing.unit_bytes, packing.shift + packing.depth - depth, depth};
}

/* `fraction` runs from 0 at `first` to 65536 at `second`. */
static inline GlassRowMix
glass_row_mix (const guint16 *first, const guint16 *second, int fraction)
{
  return fraction < 32768 ? (GlassRowMix){first, second, fraction}
                          : (GlassRowMix){second, first, MIN (65536 - fraction, 32767)};
}

static inline gint16
glass_fraction (float value)
{
  return lrintf (CLAMP (value * 32768, -G_MAXINT16, G_MAXINT16));
}

static inline void
glass_constant_set (GlassConstant *constant, gint16 value)
{
  for (guint i = 0; i < G_N_ELEMENTS (constant->lanes); i++)
    constant->lanes[i] = value;
}

static inline GlassOverlayRow
glass_overlay_row_from (GlassOverlayRow row, int i)
{
  return (GlassOverlayRow){{row.colour[0] + i, row.colour[1] + i, row.colour[2] + i}, row.keep + i};
}

static inline GlassSources
glass_sources_from (GlassSources sources, int i)
{
  return (GlassSources){sources.index + i, sources.fractions + i};
}

/* The address need not be valid. GCC drops a call to a function that does
 * nothing but this, so such a function must be inlined. */
INLINE void
glass_prefetch (gconstpointer from, int n_bytes)
{
  for (int i = 0; i < n_bytes; i += GLASS_CACHE_LINE)
    __builtin_prefetch ((const char *) from + i);
}

/* Entries between rows of `n`, which keeps them aligned and their slack apart. */
static inline int
glass_row_stride (int n)
{
  return (n + GLASS_SLACK + 31) & ~31;
}
