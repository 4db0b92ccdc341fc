/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "video.h"

#include <libavutil/dovi_meta.h>
#include <math.h>

#include "engine.h"
#include "media/messages.h"

#define ENCODERS_WITH_FIELDS "h264,prores,ffv1,mpeg2video,mpeg4,dnxhd,dvvideo"

static gboolean
is_transparent (const AVFrame *frame)
{
  Format format = format_in_srgb (format_upright (frame, NULL), TRUE);
  gboolean found = FALSE;

  if (!pixels_have_alpha (frame->format))
    return FALSE;

  Converter *converter = converter_new (&format, FALSE);
  g_autoptr (AVFrame) bgra = converter_run (converter, av_frame_clone (frame));

  for (int y = 0; y < bgra->height; y++)
    for (int x = 0; x < bgra->width; x++)
      found |= bgra->data[0][(gssize) y * bgra->linesize[0] + 4 * x + 3] != 0xff;
  converter_free (converter);
  return found;
}

/* The largest size in square pixels that fits the box. An even side suits every encoder. */
static Format
fit_within (Format format, int width, int height)
{
  double shown_width = format.width * av_q2d (format.pixel_aspect);
  double zoom = fmin (width / shown_width, (double) height / format.height);

  format.width = CLAMP (2 * lround (shown_width * zoom / 2), 2, width);
  format.height = CLAMP (2 * lround (format.height * zoom / 2), 2, height);
  format.pixel_aspect = (AVRational){1, 1};
  return format;
}

/* What the output should keep of the input's pixel format. A still picture counts as 4:2:0, since
 * many players cannot decode video in a picture's own format. */
static Sampling
sampling_to_keep (const Input *input, const Container *container, const Format *source,
                  gboolean is_tone_mapped)
{
  Sampling sampling = sampling_of (source->pixels);

  if (input->is_picture) {
    gboolean has_transparency = is_transparent (input->frame);

    if (has_transparency && !container->is_image)
      warn ("The picture's transparency is dropped");
    sampling =
        (Sampling){format_is_hdr (source) ? 10 : 8, 1, 1, has_transparency && container->is_image};
  }
  if (is_tone_mapped && sampling.has_alpha)
    warn ("Tone mapping drops the video's transparency");
  sampling.has_alpha &= !is_tone_mapped;
  if (is_tone_mapped || container->is_image)
    sampling.depth = 8;
  return sampling;
}

static void
warn_of_dynamic_hdr (const Input *input, gboolean stays_hdr)
{
  const AVDOVIDecoderConfigurationRecord *dolby =
      input->reader ? stream_side_data (input->reader->demuxer->video, AV_PKT_DATA_DOVI_CONF, NULL)
                    : NULL;

  if (dolby && (stays_hdr || !dolby->dv_bl_signal_compatibility_id))
    warn ("Leaving out the Dolby Vision metadata%s",
          dolby->dv_bl_signal_compatibility_id ? ""
                                               : ", without which this video's colours are wrong");
  if (stays_hdr && av_frame_get_side_data (input->frame, AV_FRAME_DATA_DYNAMIC_HDR_PLUS))
    warn ("Leaving out the HDR10+ metadata");
}

/* NUT has no place for these, so the next program has to be told. */
static void
warn_of_missing_tags (const Format *format, gboolean states_matrix)
{
  g_autoptr (GString) tags = g_string_new (NULL);

  if (states_matrix && format->matrix != AVCOL_SPC_RGB)
    g_string_append_printf (tags, " -colorspace %s", av_color_space_name (format->matrix));
  if (format->primaries != AVCOL_PRI_UNSPECIFIED)
    g_string_append_printf (tags, " -color_primaries %s",
                            av_color_primaries_name (format->primaries));
  if (format->transfer != AVCOL_TRC_UNSPECIFIED)
    g_string_append_printf (tags, " -color_trc %s", av_color_transfer_name (format->transfer));
  if (tags->len > 0)
    warn ("NUT cannot hold colour tags; give ffmpeg these before its -i:%s", tags->str);
}

Video
video_open (const Input *input, Muxer *muxer, const Options *options)
{
  const Container *container = muxer->container;
  Format source = format_upright (input->frame, NULL), format = source;
  gboolean is_hdr = format_is_hdr (&source);
  gboolean to_srgb = container->is_image || (is_hdr ? options->sdr : input->is_picture);
  Sampling kept = sampling_to_keep (input, container, &source, is_hdr && to_srgb);

  if (options->width)
    format = fit_within (format, options->width, options->height);
  if (to_srgb)
    format = format_in_srgb (format, kept.has_alpha);
  if (to_srgb && !container->is_image) /* Players show both curves alike, and know this tag. */
    format.transfer = AVCOL_TRC_BT709;

  Choice choice = container_choose (container, options->encoder.name, &format, kept);
  Format encoded = encoder_format (container, choice, format), drawn = encoded;
  gboolean states_matrix = to_srgb || options->width || encoded.matrix != source.matrix ||
                           source.matrix == input->frame->colorspace;

  /* Glass is placed in stored pixels, so a frame for an image is made square only afterwards. */
  if (container->is_image)
    drawn = format;
  else if (!pixels_to_gst (drawn.pixels))
    drawn = format_with_pixels (drawn, avcodec_find_best_pix_fmt_of_list (
                                           drawable_pixels (), drawn.pixels, kept.has_alpha, NULL));
  if (MIN (encoded.width, encoded.height) < 1 ||
      MAX (encoded.width, encoded.height) > GLASS_MAX_FRAME_PX)
    fail ("The frames are %dx%d, and this output takes 2 to %d px a side", format.width,
          format.height, GLASS_MAX_FRAME_PX);
  if (!options->width && (drawn.width != format.width || drawn.height != format.height))
    warn ("Cropping %dx%d to %dx%d, a size that the encoder takes", format.width, format.height,
          drawn.width, drawn.height);
  if (encoded.field_order != AV_FIELD_PROGRESSIVE &&
      !av_match_name (avcodec_get_name (choice.codec->id), ENCODERS_WITH_FIELDS)) {
    if (!container->has_one_frame)
      warn ("The fields stay interlaced, but the output is not marked so");
    encoded.field_order = AV_FIELD_PROGRESSIVE;
  }
  if (!to_srgb && encoded.range != source.range && source.matrix != AVCOL_SPC_RGB &&
      encoded.range == AVCOL_RANGE_MPEG)
    warn ("For %s, the video goes from full to limited range", container_name (container));
  warn_of_dynamic_hdr (input, !to_srgb);
  if (g_str_equal (container->muxer, "nut"))
    warn_of_missing_tags (&encoded, states_matrix);
  return (Video){converter_new (&drawn, to_srgb),
                 drawing_new (options, input->rate, input->duration),
                 encoder_new (muxer, choice.codec, &options->encoder, &encoded, states_matrix,
                              input->rate, to_srgb ? NULL : input->frame),
                 input->frame->width, input->frame->height};
}

void
video_clear (Video *video)
{
  encoder_free (video->encoder);
  drawing_free (video->drawing);
  converter_free (video->converter);
  av_frame_free (&video->still);
}

/* Closed captions go on to the encoder. Other side data describes how the input was encoded, or is
 * on the stream already. */
static void
keep_only_captions (AVFrame *frame)
{
  for (int i = frame->nb_side_data - 1; i >= 0; i = MIN (i, frame->nb_side_data) - 1)
    if (frame->side_data[i]->type != AV_FRAME_DATA_A53_CC)
      av_frame_remove_side_data (frame, frame->side_data[i]->type);
}

void
video_write (Video *video, const Input *input, AVFrame *frame, gint64 shift)
{
  gint64 time = frame->pts, duration = FRAME_DURATION (frame);

  if (frame->width != video->width || frame->height != video->height)
    warn ("The size changes from %dx%d to %dx%d; later frames are scaled to fit the first",
          video->width, video->height, frame->width, frame->height);
  if (video->still) {
    frame_free (frame);
    frame = av_frame_clone (video->still);
  } else {
    frame = converter_run (video->converter, frame);
    keep_only_captions (frame);
    video->still = input->is_still ? av_frame_clone (frame) : NULL;
  }
  frame->pts = time;
  FRAME_DURATION (frame) = duration;
  frame = drawing_draw (video->drawing, frame);
  frame->pts = time + shift;
  encoder_write (video->encoder, frame);
}
