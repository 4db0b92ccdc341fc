/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The syntax of a scene file: one record a line, written as a GstStructure.
 *
 * gst_structure_from_string () guesses types, so that `label=007` would lose its zeros; it keeps
 * the last of two keys of one name, and cannot say what is wrong. Here each value stays text until
 * its key says what it should be. */
#pragma once

#include "model/properties.h"
#include "scene/mistakes.h"

#define GLASS_MAX_KEYS 80

/* A key and its value. Messages call it a field, as GstStructure does. */
typedef struct {
  const char *name;       /* In lower case, with '-' for '_'. */
  GlassProperty property; /* That has this name, or 0. */
  gboolean is_list;
  int n_items; /* 1, unless it is a list. */
  const char *items[GLASS_MAX_ITEMS];
} GlassRecordKey;

/* It serves for one line after another. */
typedef struct {
  GlassMistakes *mistakes, *warnings; /* Of all the lines. */
  GStringChunk *strings;
  guint line;

  gboolean is_wrong;
  const char *kind; /* NULL for a line with no record. It is set even if the rest is wrong. */
  int n_keys;
  GlassRecordKey keys[GLASS_MAX_KEYS];
} GlassRecord;

/* Reads any bytes as the next line, in place of the one before. */
void glass_record_parse (GlassRecord *record, const char *line, gsize length);

/* Makes the record wrong, and returns FALSE. Only its first mistake is listed, since later ones may
 * follow from that. So a caller can read on without checking each step. */
gboolean glass_record_fail (GlassRecord *record, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* NULL where the record has no such key. */
const GlassRecordKey *glass_record_find (const GlassRecord *record, const char *name);
