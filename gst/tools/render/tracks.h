/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* All of an input but its frames: each other stream is kept, or named in a warning. */
#pragma once

#include "sound.h"

typedef struct Tracks Tracks;

/* Adds the output's other streams, after `video`, and the metadata. `sounds` has a SoundFormat for
 * each of the input's streams, and grows to that. */
Tracks *tracks_new (Reader *reader, Muxer *muxer, AVStream *video, Span span, GArray *sounds);
void tracks_free (Tracks *tracks);

/* Once the header is written: from now on, each packet is written as it is read. */
void tracks_start (Tracks *tracks);
void tracks_finish (Tracks *tracks);
