/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "sound.h"

#include <gst/audio/audio.h>

#include "media/caps.h"
#include "messages.h"
#include "pipeline.h"

/* What every player takes. */
#define MAX_ENCODED_RATE 48000
#define MAX_POSITIONED_CHANNELS 8
#define BITS_PER_S_PER_CHANNEL 96000

static GstPadProbeReturn
set_channel_mask (GstPad *pad, GstPadProbeInfo *probe, gpointer mask)
{
  g_autoptr (GstCaps) caps = probe_copy_caps (probe);

  if (caps) {
    gst_caps_set_simple (caps, "channel-mask", GST_TYPE_BITMASK, *(guint64 *) mask, NULL);
    probe_replace_caps (probe, caps);
  }
  return GST_PAD_PROBE_OK;
}

static void
impose_channel_mask (GstElement *element, guint64 mask)
{
  element_add_probe (element, "sink", GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, set_channel_mask,
                     g_memdup2 (&mask, sizeof mask), g_free);
}

typedef struct {
  int n_packets; /* Still to be dropped. */
  GstClockTime duration;
} Delay;

/* No muxer here can mark an encoder's delay, and left in, it would make the sound late. */
static GstPadProbeReturn
remove_delay (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  Delay *delay = data;

  if (delay->n_packets > 0) {
    delay->n_packets--;
    delay->duration += GST_BUFFER_DURATION (probe->data);
    return GST_PAD_PROBE_DROP;
  }
  probe->data = gst_buffer_make_writable (probe->data);
  GST_BUFFER_PTS (probe->data) -= MIN (delay->duration, GST_BUFFER_PTS (probe->data));
  GST_BUFFER_DTS (probe->data) = GST_BUFFER_PTS (probe->data);
  return GST_PAD_PROBE_OK;
}

static gboolean
is_lossless (const Track *track)
{
  return g_regex_match_simple ("^audio/x-(raw|flac|alac|wavpack|true-hd|.*lpcm)$",
                               caps_media_type (track->caps), 0, 0);
}

GstElement *
sound_add (const Track *track, const GstCaps *caps, const Output *output)
{
  const Container *container = output->container;
  const GstStructure *fields = gst_caps_get_structure (caps, 0);

  if (!gst_structure_has_name (fields, "audio/x-raw")) {
    /* MPEG-TS wraps AAC in headers that the parser takes off. */
    GstElement *copier = pipeline_add (
        output->pipeline,
        g_strcmp0 (gst_structure_get_string (fields, "stream-format"), "adts") == 0 ? "aacparse"
                                                                                    : "identity");

    output_add_track (output, copier, "audio");
    return copier;
  }

  const AudioCodec *codec =
      container->max_pcm_rate && is_lossless (track) ? NULL : container->audio_codec;
  g_autofree char *name = track_describe (track);
  int rate = 0, channels = 0;
  guint64 mask = 0;

  gst_structure_get (fields, "rate", G_TYPE_INT, &rate, "channels", G_TYPE_INT, &channels, NULL);
  if (track->changes_format) {
    rate = MAX (rate, track->rate);
    channels = MAX (channels, track->channels);
  }
  gst_structure_get (fields, "channel-mask", GST_TYPE_BITMASK, &mask, NULL);
  if (codec && channels > MAX_POSITIONED_CHANNELS) {
    track_warn_left_out (track, "it has too many channels for any but .mov and .mkv");
    return NULL;
  }

  int max_rate = codec ? MAX_ENCODED_RATE : container->max_pcm_rate;
  int kept_channels = codec ? MIN (channels, codec->max_channels) : channels;
  /* The encoder may choose a rate, but the muxer takes only one for a track. */
  g_autofree char *rates = track->changes_format
                               ? g_strdup_printf ("%d", codec ? max_rate : MIN (rate, max_rate))
                               : g_strdup_printf ("[1,%d]", max_rate);
  /* audiorate fills gaps with silence. */
  GstElement *converter = pipeline_add (
      output->pipeline,
      "queue ! audioconvert ! audioresample ! audiorate skip-to-first=true ! audioconvert ! "
      "capsfilter caps=\"audio/x-raw,channels=%d,rate=%s\"",
      kept_channels, rates);
  GstElement *last = converter;

  element_repair_times (converter);
  /* Encoders need to know which channel is which, and qtmux takes only channels without a place. */
  if (channels > 2 && !codec && container->family == CONTAINER_QUICKTIME)
    impose_channel_mask (converter, 0);
  else if (channels > 1 && !mask)
    impose_channel_mask (converter, gst_audio_channel_get_fallback_mask (channels));
  if (rate > max_rate)
    warn ("For %s, %s goes from %d to %d Hz", container->suffix, name, rate, max_rate);
  if (kept_channels < channels)
    warn ("For %s, %s goes from %d to %d channels", container->suffix, name, channels,
          kept_channels);
  if (codec) {
    warn ("For %s, %s is encoded again, as %s", container->suffix, name, codec->name);
    last = pipeline_add (output->pipeline, "%s bitrate=%d", codec->encoder,
                         MIN (kept_channels, 6) * BITS_PER_S_PER_CHANNEL);
    element_add_probe (last, "src", GST_PAD_PROBE_TYPE_BUFFER, remove_delay,
                       g_memdup2 (&(Delay){codec->delay_packets}, sizeof (Delay)), g_free);
    gst_element_link (converter, last);
  }
  output_add_track (output, last, "audio");
  return converter;
}
