/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The syntax of a scene file: one record a line, written as a GstStructure.
 *
 * gst_structure_from_string () guesses types, so that `label=007` would lose its zeros; it keeps
 * the last of two keys of one name, and cannot say what is wrong. Here each value stays text until
 * its key says what it should be. */
#pragma once

#include "model/bounds.h"
#include "scene/mistakes.h"

#define GLASS_MAX_KEYS 80

/* A key and its value. Messages call it a field, as GstStructure does. */
typedef struct {
  const char *name; /* In lower case, with '-' for '_'. */
  gboolean is_list;
  int n_items; /* 1, unless it is a list. */
  const char *items[GLASS_MAX_ITEMS];
} GlassRecordKey;

typedef struct {
  const char *kind;    /* NULL for a line with no record. It is set even if the rest is wrong. */
  const char *warning; /* Where the line may not mean what its writer did. */
  int n_keys;
  GlassRecordKey keys[GLASS_MAX_KEYS];
} GlassRecord;

/* `line` is UTF-8. The record's strings are kept in `strings`. */
gboolean glass_record_parse (GlassRecord *record, const char *line, GStringChunk *strings,
                             GError **error);

/* NULL where the record has no such key. */
const GlassRecordKey *glass_record_find (const GlassRecord *record, const char *name);
