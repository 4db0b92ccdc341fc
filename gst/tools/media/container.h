/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The kinds of output, and which encoder and pixel format suit a picture in each. */
#pragma once

#include "media/format.h"

typedef struct {
  const char *encoder;
  const char *pixels; /* A list with commas. */
} Encoding;

typedef struct {
  const char *suffix;
  const char *muxer, *muxer_options;
  const Encoding *encodings; /* In order of preference. A row of NULLs ends it. */
  /* FFmpeg's names of the codecs that are copied, and of the encoders for the others. */
  const char *copied_sound, *sound_encoder, *copied_subtitles, *subtitle_encoder;
  gboolean has_pcm, is_quicktime;
  gboolean is_for_the_web; /* 4:2:0, and 10 bits only for HDR: what every device decodes. */
  gboolean is_image;       /* In sRGB and square pixels, with no other track. */
  gboolean has_one_frame;
} Container;

/* By the name's suffix; "-" is NUT. NULL if there is none. */
const Container *container_for (const char *name);
/* Such as ".mp4". */
const char *container_name (const Container *container);

/* What a picture needs of its pixel format. */
typedef struct {
  int depth;
  int log2_chroma_w, log2_chroma_h; /* As in AVPixFmtDescriptor: 1 and 1 for 4:2:0. */
  gboolean has_alpha, is_grey, is_rgb;
} Sampling;

Sampling sampling_of (enum AVPixelFormat pixels);

typedef struct {
  const AVCodec *codec;
  enum AVPixelFormat pixels;
} Choice;

/* The first encoding that loses nothing of `source`, or else the one that loses least, with a
 * warning. `encoder` is the user's, or NULL. */
Choice container_choose (const Container *container, const char *encoder, const Format *format,
                         Sampling source);
