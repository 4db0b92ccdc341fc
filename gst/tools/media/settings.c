/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "media/settings.h"

#include <libavutil/mastering_display_metadata.h>
#include <math.h>

#include "media/messages.h"

/* For an encoder that is not in the table and has no crf. Authored, for H.264 in hardware. */
#define DEFAULT_BITS_PER_PIXEL 0.15

/* Authored, for little visible loss at about the speed of playback. */
static const struct {
  const char *encoders; /* A list with commas. */
  const char *options;
  const char *quality; /* Left out for --crf and --bitrate. NULL if it has no rate control. */
} defaults[] = {
    {"libx264", "preset=veryfast", "crf=18"},
    {"libx265", "preset=superfast x265-params=log-level=none", "crf=19"},
    {"libvpx-vp9", "deadline=realtime cpu-used=6 row-mt=1", "crf=18 b=0"},
    {"libaom-av1", "cpu-used=8 row-mt=1", "crf=24 b=0"},
    {"mpeg4,mjpeg", "", "flags=+qscale global_quality=236"},
    {"libwebp_anim,libwebp", "quality=85"},
    {"png", "compression_level=2 pred=up"},
    {"prores_ks,prores,prores_aw,ffv1,gif,rawvideo", ""},
};

/* x264-params and x265-params are lists, so a second value is appended to the first. */
static void
add_option (AVDictionary **options, const char *key, const char *value)
{
  gboolean is_list = g_str_has_suffix (key, "-params") && av_dict_get (*options, key, NULL, 0);

  if (is_list)
    av_dict_set (options, key, ":", AV_DICT_APPEND);
  av_dict_set (options, key, value, is_list ? AV_DICT_APPEND : 0);
}

/* Has x264 or x265 write the metadata into the bitstream, where televisions look for it. */
static void
add_hdr_metadata (AVDictionary **options, const char *encoder, const AVFrame *first)
{
  const AVFrameSideData *side =
      av_frame_get_side_data (first, AV_FRAME_DATA_MASTERING_DISPLAY_METADATA);
  const AVMasteringDisplayMetadata *display = side ? (void *) side->data : NULL;
  gboolean is_x265 = g_str_equal (encoder, "libx265");
  const char *key = is_x265 ? "x265-params" : "x264-params";

  if (!is_x265 && !g_str_equal (encoder, "libx264"))
    return;
  if (display && display->has_primaries && display->has_luminance) {
    g_autoptr (GString) text = g_string_new (is_x265 ? "master-display=" : "mastering-display=");
    const AVRational *points[] = {display->display_primaries[1], display->display_primaries[2],
                                  display->display_primaries[0], display->white_point};

    for (int i = 0; i < 4; i++)
      g_string_append_printf (text, "%s(%.0f,%.0f)", (const char *[]){"G", "B", "R", "WP"}[i],
                              50000 * av_q2d (points[i][0]), 50000 * av_q2d (points[i][1]));
    g_string_append_printf (text, "L(%.0f,%.0f)", 10000 * av_q2d (display->max_luminance),
                            10000 * av_q2d (display->min_luminance));
    add_option (options, key, text->str);
  }
  if ((side = av_frame_get_side_data (first, AV_FRAME_DATA_CONTENT_LIGHT_LEVEL))) {
    const AVContentLightMetadata *light = (void *) side->data;
    g_autofree char *text =
        g_strdup_printf ("%scll=%u,%u", is_x265 ? "max-" : "", light->MaxCLL, light->MaxFALL);

    add_option (options, key, text);
  }
}

static gboolean
sets_quality (const EncoderSettings *settings)
{
  for (char **option = settings->options; option && *option; option++)
    if (g_regex_match_simple ("^(b|qp|cq|crf|global_quality|lossless)=", *option, G_REGEX_RAW, 0))
      return TRUE;
  return settings->crf || settings->bitrate;
}

AVDictionary *
settings_for_encoder (AVCodecContext *context, const EncoderSettings *settings,
                      const AVFrame *first)
{
  const char *name = context->codec->name, *always = "", *quality = "";
  gboolean has_crf =
      context->codec->priv_class && av_opt_find (context->priv_data, "crf", NULL, 0, 0);
  AVDictionary *options = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (defaults); i++)
    if (av_match_name (name, defaults[i].encoders)) {
      always = defaults[i].options;
      quality = defaults[i].quality;
    }
  if ((settings->crf && !has_crf) || (settings->bitrate && !quality))
    fail ("The encoder %s takes no %s; ffmpeg -h encoder=%s lists what --encoder-option can set",
          name, settings->crf ? "--crf" : "--bitrate", name);
  av_dict_parse_string (&options, always, "=", " ", 0);
  if (!sets_quality (settings))
    av_dict_parse_string (&options, quality, "=", " ", 0);
  if (settings->crf)
    add_option (&options, "crf", settings->crf);
  if (settings->bitrate || has_crf)
    context->bit_rate = settings->bitrate;
  else if (quality && !*quality && !sets_quality (settings))
    context->bit_rate =
        DEFAULT_BITS_PER_PIXEL * context->width * context->height * av_q2d (context->framerate);
  if (context->codec_id == AV_CODEC_ID_PRORES)
    add_option (&options, "profile",
                av_pix_fmt_desc_get (context->pix_fmt)->log2_chroma_w ? "3" : "4");
  /* FFmpeg tells x264 the field order only with the frames, which is too late for the first. */
  if (context->field_order == AV_FIELD_BB && g_str_equal (name, "libx264"))
    add_option (&options, "x264-params", "bff=1");
  if (first)
    add_hdr_metadata (&options, name, first);
  for (char **option = settings->options; option && *option; option++) {
    g_auto (GStrv) pair = g_strsplit (*option, "=", 2);

    add_option (&options, pair[0], pair[1]);
  }
  return options;
}
