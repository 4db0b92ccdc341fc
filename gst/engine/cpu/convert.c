/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Between HDR video and extended-range signal, a group of N_LANES pixels at a time. It follows
 * hdr.glsl. */
#include "cpu/plain.h"
#include "cpu/transfer.h"

/* A chunk goes through several short loops, because one long one would stall on its own dependency
 * chain. */
#define CHUNK_GROUPS 8
#define HLG_GAIN (GLASS_HLG_PEAK * powf (3, -GLASS_HLG_SYSTEM_GAMMA)) /* See hlg_to_light (). */

typedef struct {
  Floats of[3];
} Colours;

/* Some groups of a row, from one step to the next. */
typedef struct {
  int n_groups, x[CHUNK_GROUPS];
  Colours groups[CHUNK_GROUPS];
  Floats gains[CHUNK_GROUPS]; /* Factors that are yet to be applied. */
} Chunk;

#define FOR_GROUPS(chunk) for (int i = 0; i < (chunk)->n_groups; i++)
#define FOR_CHANNELS(chunk)                                                                        \
  FOR_GROUPS (chunk)                                                                               \
    for (int c = 0; c < 3; c++)

INLINE Floats
dot (const float weights[3], Colours colours)
{
  return weights[0] * colours.of[0] + weights[1] * colours.of[1] + weights[2] * colours.of[2];
}

INLINE Colours
transformed (const float matrix[3][3], Colours colours)
{
  return (Colours){{dot (matrix[0], colours), dot (matrix[1], colours), dot (matrix[2], colours)}};
}

INLINE Floats
peak_of (Colours colours)
{
  return max (max (colours.of[0], colours.of[1]), colours.of[2]);
}

INLINE Colours
load_colours (guint16 *const rows[3], int x, float white)
{
  Colours colours;

  for (int c = 0; c < 3; c++)
    colours.of[c] = to_floats (load_words (rows[c] + x)) * (1 / white);
  return colours;
}

INLINE void
multiply (Colours *colours, Floats factor)
{
  for (int c = 0; c < 3; c++)
    colours->of[c] *= factor;
}

/* From the video's levels to light in its own primaries. `gains`, as powers of 2, take that
 * to display light. */
INLINE void
decode (Chunk *chunk, guint16 *const levels[3], const GlassColourSpace *space)
{
  Colours *groups = chunk->groups;

  if (space->transfer == GLASS_TRANSFER_PQ) {
    FOR_CHANNELS (chunk)
      groups[i].of[c] = pq_to_light (load_colours (levels, chunk->x[i], GLASS_WHITE).of[c]);
    FOR_GROUPS (chunk)
      chunk->gains[i] = splat (log2f (GLASS_PQ_PEAK));
    return;
  }
  FOR_CHANNELS (chunk)
    groups[i].of[c] = hlg_to_light (load_colours (levels, chunk->x[i], GLASS_WHITE).of[c]);
  FOR_GROUPS (chunk)
    chunk->gains[i] = log2f (HLG_GAIN) +
                      (GLASS_HLG_SYSTEM_GAMMA - 1) * log2_of (dot (space->luminance, groups[i]));
}

/* From light as decode () gives it to the video's signal. */
INLINE void
encode (Chunk *chunk, const GlassColourSpace *space)
{
  if (space->transfer == GLASS_TRANSFER_PQ)
    FOR_CHANNELS (chunk)
      chunk->groups[i].of[c] = pq_to_signal (chunk->groups[i].of[c]);
  else
    FOR_CHANNELS (chunk)
      chunk->groups[i].of[c] = hlg_to_signal (chunk->groups[i].of[c]);
}

/* How far the glass sees a channel from 0: see GLASS_CHANNEL_NOISE. */
INLINE Floats
without_noise (Floats light, Floats noise)
{
  Floats clear = magnitude (light + noise) - 2 * noise;

  return max (min (magnitude (light), clear + clear), splat (0));
}

/* How many times brighter than white a pixel's largest channel is, as a power of 2. */
INLINE Floats
stops_above_white (Floats peak, Floats gain)
{
  return max (log2_of (peak) + gain, splat (0));
}

/* From the video's levels. `is_seen`, a constant, is for what the glass reads. Here and in
 * to_video (), a highlight is divided by its peak, to bring it within the range of SDR's curve. */
INLINE void
to_extended (Chunk *chunk, guint16 *const levels[3], const GlassColourSpace *space,
             gboolean is_seen)
{
  Colours *groups = chunk->groups, roots[CHUNK_GROUPS];
  Floats peaks[CHUNK_GROUPS];

  decode (chunk, levels, space);
  FOR_GROUPS (chunk) {
    Colours own = groups[i], light = groups[i] = transformed (space->to_709, own);

    peaks[i] = peak_of (light);
    for (int c = 0; c < 3; c++) {
      Floats noise =
          GLASS_CHANNEL_NOISE * space->to_709[c][c] * own.of[c] + GLASS_PEAK_NOISE * peaks[i];

      roots[i].of[c] =
          root (is_seen ? without_noise (light.of[c], noise) : magnitude (light.of[c]));
    }
  }
  FOR_GROUPS (chunk)
    peaks[i] = stops_above_white (peaks[i], chunk->gains[i]);
  /* The curve takes fourth roots, of the light and so of its gain. */
  FOR_GROUPS (chunk) {
    for (int c = 0; c < 3; c++)
      roots[i].of[c] = root (roots[i].of[c]);
    chunk->gains[i] = exp2_of ((chunk->gains[i] - peaks[i]) / 4);
  }
  FOR_CHANNELS (chunk)
    groups[i].of[c] = with_sign_of ((1 + LN2 / GLASS_SDR_GAMMA * peaks[i]) *
                                        sdr_to_signal (roots[i].of[c] * chunk->gains[i]),
                                    groups[i].of[c]);
}

/* From extended-range signal to the video's. */
INLINE void
to_video (Chunk *chunk, const GlassColourSpace *space)
{
  const gboolean is_hlg = space->transfer == GLASS_TRANSFER_HLG;
  Colours *groups = chunk->groups;

  FOR_GROUPS (chunk) {
    Floats peak = max (peak_of (groups[i]), splat (1));

    chunk->gains[i] = splat (is_hlg ? 1 / HLG_GAIN : 1 / GLASS_PQ_PEAK);
    /* Up to white both factors are exactly 1, so passing over a group changes no bit. */
    if (any (peak > 1)) {
      multiply (&groups[i], 1 / peak);
      chunk->gains[i] *= exp2_of ((peak - 1) * (GLASS_SDR_GAMMA / LN2));
    }
  }
  FOR_CHANNELS (chunk)
    groups[i].of[c] = chunk->gains[i] * sdr_to_light (groups[i].of[c]);
  FOR_GROUPS (chunk) {
    groups[i] = transformed (space->from_709, groups[i]);
    for (int c = 0; c < 3; c++)
      groups[i].of[c] = max (groups[i].of[c], splat (0));
  }
  if (is_hlg) {
    FOR_GROUPS (chunk)
      chunk->gains[i] = log2_of (dot (space->luminance, groups[i]));
    FOR_GROUPS (chunk)
      multiply (&groups[i], exp2_of ((1 / GLASS_HLG_SYSTEM_GAMMA - 1) * chunk->gains[i]));
  }
  encode (chunk, space);
}

void
KERNEL (extend) (guint16 *const levels[3], const GlassColourSpace *space, int n)
{
  const float per_signal = (float) GLASS_WHITE / (GLASS_EXTENDED_MOST - GLASS_EXTENDED_LEAST);
  Chunk chunk;

  for (int x = 0; x < n;) {
    for (chunk.n_groups = 0; x < n && chunk.n_groups < CHUNK_GROUPS; x += N_LANES)
      chunk.x[chunk.n_groups++] = x;
    to_extended (&chunk, levels, space, TRUE);
    FOR_CHANNELS (&chunk)
      store_words (levels[c] + chunk.x[i],
                   nearest (clamp ((chunk.groups[i].of[c] - GLASS_EXTENDED_LEAST) * per_signal, 0,
                                   GLASS_WHITE)));
  }
}

/* What the steps of one call to recode () share. */
typedef struct {
  GlassOverlayRow row;
  float white;
  guint16 *const *frame;
  const GlassColourSpace *space;
} Recoding;

INLINE Floats
keep_at (const GlassOverlayRow *row, int x)
{
  return to_floats (load_words (row->keep + x) & G_MAXUINT16) * (1.0f / GLASS_ONE);
}

static void
recode_opaque (const Recoding *with, Chunk *chunk, const Ints *wanted)
{
  FOR_GROUPS (chunk)
    chunk->groups[i] = load_colours (with->row.colour, chunk->x[i], with->white);
  to_video (chunk, with->space);
  FOR_CHANNELS (chunk)
    store_words (with->row.colour[c] + chunk->x[i],
                 nearest (chunk->groups[i].of[c] * (4 * GLASS_WHITE)));
}

INLINE void
store_some (guint16 *to, Ints wanted, Floats values)
{
  store_words (to, (Ints) where (wanted, (Floats) nearest (values), (Floats) load_words (to)));
}

/* An overlay can only add, so it must keep no more than is wanted of any channel. */
INLINE void
store_overlay (const Recoding *with, const Chunk *chunk, const Ints *wanted)
{
  FOR_GROUPS (chunk) {
    int x = chunk->x[i];
    Colours before = load_colours (with->frame, x, GLASS_WHITE), after = chunk->groups[i];
    Floats keep = keep_at (&with->row, x);

    for (int c = 0; c < 3; c++)
      keep = min (keep, (after.of[c] + 1e-5f) / (before.of[c] + 1e-5f));
    for (int c = 0; c < 3; c++)
      store_some (with->row.colour[c] + x, wanted[i],
                  (after.of[c] - keep * before.of[c]) * (4 * GLASS_WHITE));
    store_some (with->row.keep + x, wanted[i], keep * GLASS_ONE);
  }
}

static void
recode_translucent (const Recoding *with, Chunk *chunk, const Ints *wanted)
{
  to_extended (chunk, with->frame, with->space, FALSE);
  FOR_GROUPS (chunk) {
    Colours colours = load_colours (with->row.colour, chunk->x[i], with->white);

    for (int c = 0; c < 3; c++)
      chunk->groups[i].of[c] =
          colours.of[c] + keep_at (&with->row, chunk->x[i]) * chunk->groups[i].of[c];
  }
  to_video (chunk, with->space);
  store_overlay (with, chunk, wanted);
}

/* A shadow only scales the light, so it can stay in the video's primaries. A channel at 0 then
 * stays there, where the way to BT.709 and back would leave it a rounding error. */
static void
recode_shadow (const Recoding *with, Chunk *chunk, const Ints *wanted)
{
  const GlassColourSpace *space = with->space;
  const float gamma = space->transfer == GLASS_TRANSFER_HLG ? GLASS_HLG_SYSTEM_GAMMA : 1;
  Floats peaks[CHUNK_GROUPS], dimmed[CHUNK_GROUPS]; /* As powers of 2, in SDR's signal. */

  decode (chunk, with->frame, space);
  FOR_GROUPS (chunk)
    peaks[i] = stops_above_white (peak_of (transformed (space->to_709, chunk->groups[i])),
                                  chunk->gains[i]) *
               (1 / GLASS_SDR_GAMMA);
  FOR_GROUPS (chunk) {
    Floats signal = keep_at (&with->row, chunk->x[i]) * (1 + LN2 * peaks[i]);

    dimmed[i] =
        log2_of (clamp (signal, 1.0f / GLASS_ONE, 1)) + max (signal - 1, splat (0)) * (1 / LN2);
  }
  FOR_GROUPS (chunk)
    multiply (&chunk->groups[i], exp2_of ((dimmed[i] - peaks[i]) * (GLASS_SDR_GAMMA / gamma)));
  encode (chunk, space);
  store_overlay (with, chunk, wanted);
}

/* The groups that wait for one of those three, and which of their pixels do. */
typedef struct {
  Chunk chunk;
  Ints wanted[CHUNK_GROUPS];
} Queue;

typedef void (*Recode) (const Recoding *with, Chunk *chunk, const Ints *wanted);

INLINE void
enqueue (Queue *queue, Recode recode, const Recoding *with, int x, Ints wanted, gboolean is_last)
{
  Chunk *chunk = &queue->chunk;

  if (any (wanted)) {
    queue->wanted[chunk->n_groups] = wanted;
    chunk->x[chunk->n_groups++] = x;
  }
  if (chunk->n_groups == CHUNK_GROUPS || (is_last && chunk->n_groups > 0)) {
    recode (with, chunk, queue->wanted);
    chunk->n_groups = 0;
  }
}

void
KERNEL (recode) (GlassOverlayRow row, int white, guint16 *const frame[3],
                 const GlassColourSpace *space, int n)
{
  const Recoding with = {row, white, frame, space};
  Queue opaque, translucent, shadow;

  opaque.chunk.n_groups = translucent.chunk.n_groups = shadow.chunk.n_groups = 0;
  for (int x = 0; x < n; x += N_LANES) {
    Ints keep = frame ? load_words (row.keep + x) & G_MAXUINT16 : (Ints){0};
    Ints has_colour = (load_words (row.colour[0] + x) | load_words (row.colour[1] + x) |
                       load_words (row.colour[2] + x) | (keep == 0)) != 0;
    Ints is_opaque = (Ints){0} - !any (keep != 0);
    gboolean is_last = x + N_LANES >= n;

    enqueue (&opaque, recode_opaque, &with, x, is_opaque, is_last);
    enqueue (&translucent, recode_translucent, &with, x, has_colour & ~is_opaque, is_last);
    enqueue (&shadow, recode_shadow, &with, x, ~has_colour & (keep != GLASS_ONE), is_last);
  }
}
