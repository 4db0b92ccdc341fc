/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The syntax of a scene file: one record a line, written as a GstStructure.
 *
 * gst_structure_from_string () guesses types, so that `label=007` would lose its zeros; it keeps
 * the last of two fields of one name, and cannot say what is wrong. Here each value stays text
 * until its field says what it should be. */
#pragma once

#include <glib.h>

#include "model/bounds.h"

#define GLASS_SCENE_ERROR (g_quark_from_static_string ("glass-scene-error"))
#define GLASS_MAX_FIELDS 48

typedef struct {
  const char *name; /* In lower case, with '-' for '_'. */
  gboolean is_list;
  int n_items; /* 1, unless it is a list. */
  const char *items[GLASS_MAX_ITEMS];
} GlassRecordField;

typedef struct {
  const char *kind; /* NULL for a line with no record. */
  int n_fields;
  GlassRecordField fields[GLASS_MAX_FIELDS];
} GlassRecord;

/* `line` is UTF-8. The record's strings are kept in `strings`. */
gboolean glass_record_parse (GlassRecord *record, const char *line, GStringChunk *strings,
                             GError **error);

/* NULL where the record has no such field. */
const GlassRecordField *glass_record_find (const GlassRecord *record, const char *name);

/* Sets a GLASS_SCENE_ERROR and returns FALSE. Quote the user's text as "%.60s". */
gboolean glass_scene_fail (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);
