/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A track of sound: copied where the output can hold it, and otherwise encoded again. */
#pragma once

#include "track.h"

/* What has been learnt of a track that changes its rate or its channels. A muxer takes one format
 * for a whole track, so the output has to be written again when `is_new` is set. */
typedef struct {
  int rate;         /* The highest; 0 if it has not changed. */
  guint64 channels; /* The mask of the largest layout that it has had. */
  gboolean is_new;
} SoundFormat;

/* NULL, with a static `reason`, if it cannot be kept. `format` must outlive it. */
Track *sound_new (const Track *base, const Reader *reader, SoundFormat *format,
                  const char **reason);
