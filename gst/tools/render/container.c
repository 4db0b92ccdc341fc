/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "container.h"

#include "messages.h"

/* The quality settings are authored, for little visible loss at about the speed of playback. */
static const VideoCodec h264 = {"x264enc",
                                "pass=qual quantizer=18 bitrate=200000 speed-preset=veryfast",
                                "bframes=0", .needs_even_size = TRUE, .min_size_px = 16};
/* Apple's players take only the hvc1 form. */
static const VideoCodec h265 = {"x265enc",
                                "speed-preset=superfast log-level=none option-string=crf=19",
                                "option-string=crf=19:bframes=0",
                                "h265parse ! capsfilter caps=video/x-h265,stream-format=hvc1",
                                .needs_even_size = TRUE,
                                .is_progressive_only = TRUE,
                                .min_size_px = 64};
static const VideoCodec prores_422 = {"avenc_prores_ks", "profile=hq threads=0", "",
                                      .is_prores = TRUE};
static const VideoCodec prores_4444 = {"avenc_prores_ks", "profile=4444 threads=0", "",
                                       .is_prores = TRUE};
static const VideoCodec ffv1 = {"avenc_ffv1", "", ""};
static const VideoCodec vp9 = {
    "vp9enc", "deadline=1 cpu-used=6 min-quantizer=16 max-quantizer=24 row-mt=true threads=8", "",
    .is_progressive_only = TRUE, .has_few_colorimetries = TRUE};

static const AudioCodec aac = {"AAC", "avenc_aac", .max_channels = 6, .delay_packets = 1};
static const AudioCodec opus = {"Opus", "opusenc", .max_channels = 8};

#define FORMAT(name) GST_VIDEO_FORMAT_##name

/* What phones, browsers and televisions decode: 10 bits only where HDR needs them. */
static const VideoEncoding mp4_encodings[] = {
    {&h264, FORMAT (I420)},
    {&h265, FORMAT (I420_10LE), .is_for_hdr_only = TRUE},
    {&h264, FORMAT (I420_10LE), .is_for_hdr_only = TRUE},
    {0},
};
static const VideoEncoding mov_encodings[] = {
    {&h264, FORMAT (I420)},
    {&h265, FORMAT (I420_10LE)},
    {&prores_422, FORMAT (I422_10LE)},
    {&prores_4444, FORMAT (Y444_10LE)},
    {&prores_4444, FORMAT (A444_10LE)},
    {0},
};
static const VideoEncoding mkv_encodings[] = {
    {&h264, FORMAT (I420)},
    {&h264, FORMAT (Y42B)},
    {&h264, FORMAT (Y444)},
    {&h265, FORMAT (I420_10LE)},
    {&h264, FORMAT (I420_10LE)},
    {&h264, FORMAT (I422_10LE)},
    {&h264, FORMAT (Y444_10LE)},
    {&h265, FORMAT (I420_12LE)},
    {&h265, FORMAT (I422_12LE)},
    {&h265, FORMAT (Y444_12LE)},
    {&ffv1, FORMAT (A420)},
    {&ffv1, FORMAT (A444_10LE)},
    {0},
};
static const VideoEncoding webm_encodings[] = {
    {&vp9, FORMAT (I420)},      {&vp9, FORMAT (Y444)},      {&vp9, FORMAT (I420_10LE)},
    {&vp9, FORMAT (I422_10LE)}, {&vp9, FORMAT (Y444_10LE)}, {&vp9, FORMAT (I420_12LE)},
    {&vp9, FORMAT (I422_12LE)}, {&vp9, FORMAT (Y444_12LE)}, {0},
};

#define AAC_CAPS "audio/mpeg,mpegversion=4,stream-format={raw,adts},channels=[1,8]"
#define XIPH_CAPS "audio/x-opus; audio/x-vorbis"

static const Container containers[] = {
    {".mp4", "mp4mux", CONTAINER_QUICKTIME, TRUE, mp4_encodings, AAC_CAPS, &aac},
    /* qtmux writes the rate in 16 bits. */
    {".mov", "qtmux", CONTAINER_QUICKTIME, FALSE, mov_encodings,
     AAC_CAPS "; audio/x-ac3; audio/x-alac,channels=[1,2]", &aac, 48000},
    {".mkv", "matroskamux", CONTAINER_MATROSKA, FALSE, mkv_encodings,
     AAC_CAPS "; " XIPH_CAPS "; audio/mpeg,mpegversion=1; audio/x-ac3; audio/x-eac3; audio/x-dts; "
              "audio/x-flac",
     &aac, G_MAXINT},
    {".webm", "webmmux", CONTAINER_WEBM, FALSE, webm_encodings, XIPH_CAPS, &opus},
};

const Container *
container_for (const char *output)
{
  const char *suffix = strrchr (output, '.');

  for (guint i = 0; suffix && i < G_N_ELEMENTS (containers); i++)
    if (g_ascii_strcasecmp (suffix, containers[i].suffix) == 0)
      return &containers[i];
  return NULL;
}

/* The base 2 logarithm of the pixels that share a colour. */
static int
subsampling (const GstVideoFormatInfo *format)
{
  return GST_VIDEO_FORMAT_INFO_IS_GRAY (format) ? 2 : format->w_sub[1] + format->h_sub[1];
}

static gboolean
loses_alpha (const GstVideoFormatInfo *from, const GstVideoFormatInfo *to)
{
  return GST_VIDEO_FORMAT_INFO_HAS_ALPHA (from) && !GST_VIDEO_FORMAT_INFO_HAS_ALPHA (to);
}

/* Alpha counts for most, then depth, then chroma. */
static int
loss (const GstVideoFormatInfo *from, const GstVideoFormatInfo *to)
{
  return 100 * loses_alpha (from, to) + 4 * MAX ((int) from->depth[0] - (int) to->depth[0], 0) +
         MAX (subsampling (to) - subsampling (from), 0);
}

char *
format_describe_loss (const GstVideoFormatInfo *from, const GstVideoFormatInfo *to)
{
  static const char *const chroma[] = {"4:4:4", "4:2:2", "4:2:0"};
  GString *text = g_string_new (NULL);

  if (from->depth[0] > to->depth[0])
    g_string_append_printf (text, ", from %u to %u bits", from->depth[0], to->depth[0]);
  if (subsampling (to) > subsampling (from))
    g_string_append_printf (text, ", from %s to %s", chroma[subsampling (from)],
                            chroma[subsampling (to)]);
  if (loses_alpha (from, to))
    g_string_append (text, ", without its alpha");
  g_string_erase (text, 0, MIN (text->len, 2));
  return g_string_free (text, text->len == 0);
}

const VideoEncoding *
container_choose_encoding (const Container *container, const GstVideoFormatInfo *source,
                           gboolean is_hdr, int short_side_px)
{
  const char *usual = container->encodings->codec->encoder;
  const VideoEncoding *best = NULL;
  int least = G_MAXINT;

  for (const VideoEncoding *encoding = container->encodings; encoding->codec; encoding++) {
    g_autoptr (GstElementFactory) factory = gst_element_factory_find (encoding->codec->encoder);
    int lost = loss (source, gst_video_format_get_info (encoding->format));

    if (best && short_side_px < encoding->codec->min_size_px)
      continue;
    if (factory && (is_hdr || !encoding->is_for_hdr_only) && lost < least) {
      best = encoding;
      least = lost;
    }
  }
  if (!best)
    fail ("Writing %s needs GStreamer's %s, which is not installed", container->suffix, usual);
  return best;
}

gboolean
container_copies_audio (const Container *container, const GstCaps *caps)
{
  g_autoptr (GstCaps) copied = gst_caps_from_string (container->copied_audio);

  return gst_caps_is_subset (caps, copied);
}
