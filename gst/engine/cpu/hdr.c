/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/hdr.h"

#include "model/plan.h"

typedef float (*Function) (float value);

static float
pq_to_light (float signal)
{
  return GLASS_PQ_PEAK * gst_video_transfer_function_decode (GST_VIDEO_TRANSFER_SMPTE2084, signal);
}

static float
pq_to_signal (float light)
{
  return gst_video_transfer_function_encode (GST_VIDEO_TRANSFER_SMPTE2084, light / GLASS_PQ_PEAK);
}

static float
hlg_to_scene (float signal)
{
  return gst_video_transfer_function_decode (GST_VIDEO_TRANSFER_ARIB_STD_B67, signal);
}

static float
hlg_to_signal (float scene)
{
  return gst_video_transfer_function_encode (GST_VIDEO_TRANSFER_ARIB_STD_B67, scene);
}

static float
sdr_to_light (float signal)
{
  return powf (signal, GLASS_SDR_GAMMA);
}

static float
sdr_to_signal (float light)
{
  return powf (light, 1 / GLASS_SDR_GAMMA);
}

static float
gain_to_display (float luminance)
{
  return GLASS_HLG_PEAK * powf (luminance, GLASS_HLG_SYSTEM_GAMMA - 1);
}

static float
gain_to_scene (float luminance)
{
  return powf (luminance / GLASS_HLG_PEAK, 1 / GLASS_HLG_SYSTEM_GAMMA - 1) / GLASS_HLG_PEAK;
}

/* The cubic through the ends of a piece and its quarter points, which is close to the best one. The
 * first piece starts at 0, so that black stays black. */
static void
fill_piece (GlassCubics *table, int piece, Function function, float from, float width)
{
  float start = piece > 0 ? function (from) : 0;
  float a = function (from + width / 4) - start, b = function (from + 3 * width / 4) - start;
  float end = function (from + width) - start;
  const float terms[4] = {start, 8 * a - 8 * b / 3 + end, (40 * b - 56 * a - 16 * end) / 3,
                          (32 * a - 32 * b + 16 * end) / 3};

  for (int term = 0; term < 4; term++)
    table->by_term[term][piece] = table->by_piece[piece][term] = terms[term];
}

static void
fill_conversion (GlassConversion *conversion, float pieces_per_signal, Function to_light,
                 Function gain, Function highlights, Function to_signal)
{
  conversion->pieces_per_signal = pieces_per_signal;
  conversion->has_gain = gain != NULL;
  for (int piece = 0; piece < GLASS_N_PIECES; piece++) {
    float light = ldexpf (GLASS_MIN_LIGHT, piece);

    fill_piece (&conversion->to_light, piece, to_light, piece / pieces_per_signal,
                1 / pieces_per_signal);
    fill_piece (&conversion->to_signal, piece, to_signal, light, light);
    fill_piece (&conversion->highlights, piece, highlights, light, light);
    if (gain)
      fill_piece (&conversion->gain, piece, gain, light, light);
  }
}

void
glass_hdr_init (GlassHdr *hdr, const GlassColourSpace *space)
{
  gboolean is_hlg = space->transfer == GLASS_TRANSFER_HLG;
  /* As many as reach the largest signal, with white between two of them. */
  const int pieces_to_white = GLASS_N_PIECES / GLASS_EXTENDED_MOST;

  fill_conversion (&hdr->to_extended, GLASS_N_PIECES, is_hlg ? hlg_to_scene : pq_to_light,
                   is_hlg ? gain_to_display : NULL, glass_highlight_compression, sdr_to_signal);
  fill_conversion (&hdr->to_video, pieces_to_white, sdr_to_light, is_hlg ? gain_to_scene : NULL,
                   glass_highlight_expansion, is_hlg ? hlg_to_signal : pq_to_signal);
  memcpy (hdr->to_extended.luminance, space->luminance, sizeof space->luminance);
  memcpy (hdr->to_extended.matrix, space->to_709, sizeof space->to_709);
  memcpy (hdr->to_video.luminance, glass_luma_weights, sizeof glass_luma_weights);
  memcpy (hdr->to_video.matrix, space->from_709, sizeof space->from_709);
}
