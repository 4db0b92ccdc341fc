/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* All of an input but its frames: each other stream is kept, or named in a warning. */
#pragma once

#include "sound.h"

typedef struct Tracks Tracks;

/* Adds the output's other streams, after its video, and the metadata. `sounds` has a SoundFormat
 * for each of the input's streams, and grows to that. */
Tracks *tracks_new (Reader *reader, Muxer *muxer, Span span, GArray *sounds);
/* Call it once the header is written. From then on, each packet is written as it is read. */
void tracks_start (Tracks *tracks);
/* Writes what is left of each track, and frees them. */
void tracks_finish (Tracks *tracks);
