/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "media/container.h"

#include "media/messages.h"

/* x265 refuses a picture that is smaller than one of its blocks. */
#define X265_MIN_PX 64

/* clang-format off */
#define WITHOUT_X264 {"libopenh264", "yuv420p"}, {"libx265", "yuv420p"}, {"mpeg4", "yuv420p"}
/* clang-format on */
#define YUV_8 "yuv420p,yuv422p,yuv444p"
#define YUV_10 "yuv420p10le,yuv422p10le,yuv444p10le"
#define YUV_12 "yuv420p12le,yuv422p12le,yuv444p12le"

static const Encoding mp4[] = {{"libx264", "yuv420p"},
                               {"libx265", "yuv420p10le"},
                               {"libx264", "yuv420p10le"},
                               WITHOUT_X264,
                               {NULL}};
static const Encoding mov[] = {{"libx264", "yuv420p"},
                               {"libx265", "yuv420p10le"},
                               {"prores_ks", "yuv422p10le,yuv444p10le,yuva444p10le"},
                               WITHOUT_X264,
                               {NULL}};
static const Encoding mkv[] = {{"libx264", YUV_8},  {"libx265", "yuv420p10le," YUV_12},
                               {"libx264", YUV_10}, {"ffv1", "yuva420p,yuva444p10le"},
                               WITHOUT_X264,        {NULL}};
static const Encoding webm[] = {{"libvpx-vp9", "yuv420p,yuv444p,yuva420p," YUV_10 "," YUV_12},
                                {NULL}};
static const Encoding nut[] = {{"rawvideo", ""}, {NULL}};
static const Encoding png[] = {{"png", "rgb24,rgba"}, {NULL}};
static const Encoding jpeg[] = {{"mjpeg", "yuv420p"}, {NULL}};
static const Encoding gif[] = {{"gif", "bgra"}, {NULL}}; /* The encoder makes the palette. */
static const Encoding webp[] = {{"libwebp_anim", "bgra"}, {NULL}};

static const Container containers[] = {
    {".mp4", "mp4", "movflags=+faststart:strict=unofficial", mp4, "aac", "aac", "mov_text",
     "mov_text", .is_quicktime = TRUE, .is_for_the_web = TRUE},
    {".mov", "mov", "strict=unofficial", mov, "aac,ac3,alac", "aac", "mov_text", "mov_text",
     .has_pcm = TRUE, .is_quicktime = TRUE},
    {".mkv", "matroska", "", mkv, "aac,mp2,mp3,ac3,eac3,dts,truehd,flac,opus,vorbis", "aac",
     "subrip,ass,webvtt,dvd_subtitle,dvb_subtitle,hdmv_pgs_subtitle", "subrip", .has_pcm = TRUE},
    {".webm", "webm", "", webm, "opus,vorbis", "libopus", "webvtt", "webvtt"},
    {"-", "nut", "", nut, .has_pcm = TRUE},
    {".gif", "gif", "", gif, .is_image = TRUE},
    {".webp", "webp", "loop=0", webp, .is_image = TRUE},
    {".png", "image2pipe", "", png, .is_image = TRUE, .has_one_frame = TRUE},
    {".jpg", "image2pipe", "", jpeg, .is_image = TRUE, .has_one_frame = TRUE},
    {".jpeg", "image2pipe", "", jpeg, .is_image = TRUE, .has_one_frame = TRUE},
};

const Container *
container_for (const char *name)
{
  const char *suffix = g_str_equal (name, "-") ? name : strrchr (name, '.');

  for (guint i = 0; suffix && i < G_N_ELEMENTS (containers); i++)
    if (g_ascii_strcasecmp (suffix, containers[i].suffix) == 0)
      return &containers[i];
  return NULL;
}

const char *
container_name (const Container *container)
{
  return container->encodings == nut ? "NUT" : container->suffix;
}

Sampling
sampling_of (enum AVPixelFormat pixels)
{
  const AVPixFmtDescriptor *format = av_pix_fmt_desc_get (pixels);
  gboolean is_grey = format->nb_components < 3 && !pixels_are_rgb (pixels);

  return (Sampling){format->comp[0].depth,
                    is_grey ? 1 : format->log2_chroma_w,
                    is_grey ? 1 : format->log2_chroma_h,
                    pixels_have_alpha (pixels),
                    is_grey,
                    pixels_are_rgb (pixels)};
}

/* How many times the chroma resolution is halved. A gain on one axis does not make up for a loss on
 * the other. */
static int
chroma_loss (Sampling from, Sampling to)
{
  return MAX (to.log2_chroma_w - from.log2_chroma_w, 0) +
         MAX (to.log2_chroma_h - from.log2_chroma_h, 0);
}

/* How badly `pixels` suits a picture. Any loss costs more than any waste. To lose colour costs
 * most, and then alpha, bit depth and chroma resolution. */
static int
cost (Sampling from, enum AVPixelFormat pixels)
{
  Sampling to = sampling_of (pixels);
  int loss = 1000 * (to.is_grey > from.is_grey) + 100 * (from.has_alpha > to.has_alpha) +
             4 * MAX (from.depth - to.depth, 0) + chroma_loss (from, to);
  int excess = 20 * (from.is_rgb != to.is_rgb) + 10 * (to.has_alpha > from.has_alpha) +
               2 * MAX (to.depth - from.depth, 0) + 2 * chroma_loss (to, from) +
               (pixels_to_gst (pixels) == GST_VIDEO_FORMAT_UNKNOWN);

  return 100 * loss + excess;
}

typedef struct {
  Sampling wanted;
  enum AVPixelFormat source;
  int least;
  const char *encoder;
  enum AVPixelFormat pixels;
} Search;

static void
consider (Search *search, const char *encoder, enum AVPixelFormat pixels)
{
  const int unusable = AV_PIX_FMT_FLAG_HWACCEL | AV_PIX_FMT_FLAG_PAL | AV_PIX_FMT_FLAG_BITSTREAM;

  if (av_pix_fmt_desc_get (pixels)->flags & unusable)
    return;

  int its_cost = cost (search->wanted, pixels);

  if (!search->encoder || its_cost < search->least)
    *search = (Search){search->wanted, search->source, its_cost, encoder, pixels};
}

/* Considers each pixel format in `row` that the installed encoder takes. "" stands for all. */
static void
consider_installed (Search *search, const char *encoder, const char *row)
{
  const AVCodec *codec = avcodec_find_encoder_by_name (encoder);
  const enum AVPixelFormat *list = codec ? encoder_pixel_formats (codec) : NULL;

  if (!codec)
    return;
  if (codec->id == AV_CODEC_ID_RAWVIDEO && avcodec_pix_fmt_to_codec_tag (search->source))
    consider (search, encoder, search->source);
  if (!list || codec->id == AV_CODEC_ID_GIF)
    list = drawable_pixels ();
  for (; *list != AV_PIX_FMT_NONE; list++)
    if ((!*row || av_match_name (av_get_pix_fmt_name (*list), row)) &&
        (codec->id != AV_CODEC_ID_RAWVIDEO || avcodec_pix_fmt_to_codec_tag (*list)))
      consider (search, encoder, *list);
}

static const char *
chroma_name (Sampling sampling)
{
  static const char *const names[2][3] = {{"4:4:4", "4:2:2", "4:1:1"}, {"4:4:0", "4:2:0", "4:1:0"}};

  return names[sampling.log2_chroma_h > 0][MIN (sampling.log2_chroma_w, 2)];
}

static void
warn_of_loss (const Container *container, Sampling from, Sampling to)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (from.depth > to.depth && !container->is_image)
    g_string_append_printf (text, ", from %d to %d bits", from.depth, to.depth);
  if (chroma_loss (from, to) > 0 && !container->is_image)
    g_string_append_printf (text, ", from %s to %s", chroma_name (from), chroma_name (to));
  if (from.has_alpha > to.has_alpha)
    g_string_append (text, ", without its transparency");
  if (text->len > 0)
    warn ("For %s, the video goes%s%s", container_name (container), text->str + 1,
          container->is_for_the_web ? "; .mkv keeps more" : "");
}

static void
consider_named (Search *search, const Container *container, const char *encoder)
{
  const AVCodec *codec = avcodec_find_encoder_by_name (encoder);
  const AVCodecDescriptor *usual = avcodec_descriptor_get_by_name (container->encodings->encoder);

  if (!codec || codec->type != AVMEDIA_TYPE_VIDEO)
    fail ("This FFmpeg has no video encoder named \"%s\"; ffmpeg -encoders lists them", encoder);
  if (container->is_image
          ? codec->id != (usual ? usual->id : AV_CODEC_ID_WEBP)
          : container->encodings != nut &&
                avformat_query_codec (av_guess_format (container->muxer, NULL, NULL), codec->id,
                                      FF_COMPLIANCE_NORMAL) == 0)
    fail ("%s cannot hold the %s that %s makes", container_name (container),
          avcodec_get_name (codec->id), encoder);
  consider_installed (search, encoder, container->is_image ? container->encodings->pixels : "");
  if (!search->encoder) { /* A hardware encoder. Frames are uploaded in one of these formats. */
    consider (search, encoder, AV_PIX_FMT_NV12);
    consider (search, encoder, AV_PIX_FMT_P010LE);
  }
}

Choice
container_choose (const Container *container, const char *encoder, const Format *format,
                  Sampling source)
{
  Search best = {source, format->pixels};

  if (container->is_for_the_web)
    best.wanted = (Sampling){format_is_hdr (format) ? 10 : 8, 1, 1};

  Search ideal = best;

  for (const Encoding *row = container->encodings; row->encoder && !encoder; row++) {
    g_auto (GStrv) names = g_strsplit (row->pixels, ",", -1);

    if (g_str_equal (row->encoder, "libx265") && MIN (format->width, format->height) < X265_MIN_PX)
      continue;
    for (char **name = names; *name; name++)
      consider (&ideal, row->encoder, av_get_pix_fmt (*name));
    consider_installed (&best, row->encoder, row->pixels);
  }
  if (encoder)
    consider_named (&best, container, encoder);
  if (!best.encoder)
    fail ("Writing %s needs the encoder %s, which this FFmpeg lacks", container_name (container),
          ideal.encoder);
  if (ideal.encoder && !g_str_equal (ideal.encoder, best.encoder))
    warn ("This FFmpeg has no %s, so %s encodes the video", ideal.encoder, best.encoder);
  warn_of_loss (container, source, sampling_of (best.pixels));
  return (Choice){avcodec_find_encoder_by_name (best.encoder), best.pixels};
}
