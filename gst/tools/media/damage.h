/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Collects the times at which a file is damaged, for one warning at the end. Thread-safe, because
 * decoders report from their own threads. */
#pragma once

#include <glib.h>

typedef struct Damage Damage;

Damage *damage_new (void);
void damage_free (Damage *damage);

/* Says that reading has come to a packet of the video. `position` is in bytes, or -1. */
void damage_reach (Damage *damage, gint64 time, gint64 position);
/* Ignores what is wrong before `time`. Decoders complain when they start in mid-stream. */
void damage_ignore_before (Damage *damage, gint64 time);

/* Notes damage at the time that reading has come to. */
void damage_note (Damage *damage, const char *cause);
/* The same for a demuxer, which may read ahead: the damage counts when that byte is reached. */
void damage_note_at_byte (Damage *damage, gint64 position, const char *cause);

/* Such as "at 1.20 s and from 3.96 s to 8.00 s (the first cause)", counting from `zero`. NULL if
 * there is none. */
char *damage_describe (Damage *damage, gint64 zero);
