/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The kinds of file that can be written, and what each of them holds. */
#pragma once

#include <gst/video/video.h>

typedef struct {
  const char *encoder, *properties;
  const char *in_order; /* More properties, for no B-frames. With them, an MP4 of uneven frames gets
                           the wrong length. */
  const char *parser;   /* Or NULL. */
  gboolean needs_even_size; /* In each direction in which chroma is subsampled. */
  gboolean is_progressive_only;
  gboolean is_prores;             /* It has no full range, and each frame is tagged. */
  gboolean has_few_colorimetries; /* It writes the matrix only of bt601, bt709 and bt2020. */
  int min_size_px;
} VideoCodec;

/* One way to store a picture. */
typedef struct {
  const VideoCodec *codec;
  GstVideoFormat format;
  gboolean is_for_hdr_only;
} VideoEncoding;

typedef struct {
  const char *name, *encoder;
  int max_channels;
  int delay_packets; /* Of silence at the start, which the encoder does not mark as such. */
} AudioCodec;

typedef enum {
  CONTAINER_QUICKTIME, /* Subtitles are plain text, and chapters are a track. */
  CONTAINER_MATROSKA,
  CONTAINER_WEBM, /* Matroska, without subtitles: GStreamer writes no kind that WebM allows. */
} ContainerFamily;

typedef struct {
  const char *suffix, *muxer;
  ContainerFamily family;
  gboolean is_for_the_web;        /* The index comes first. */
  const VideoEncoding *encodings; /* Preferred first, up to one with no codec. */
  const char *copied_audio;       /* Caps of compressed sound that is kept as it is. */
  const AudioCodec *audio_codec;  /* For other sound. */
  int max_pcm_rate;               /* 0 if it holds no uncompressed sound. */
} Container;

/* NULL if the name ends in no known suffix. */
const Container *container_for (const char *output);

/* The encoding that loses least of `source`, among those whose encoder is installed. */
const VideoEncoding *container_choose_encoding (const Container *container,
                                                const GstVideoFormatInfo *source, gboolean is_hdr,
                                                int short_side_px);

/* Whether this compressed sound is kept as it is. */
gboolean container_copies_audio (const Container *container, const GstCaps *caps);

/* What `to` lacks of `from`, in words, or NULL if nothing. */
char *format_describe_loss (const GstVideoFormatInfo *from, const GstVideoFormatInfo *to);
