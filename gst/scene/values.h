/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From a record's text to values, as the property table says. Every error names the field, what
 * was found and what was expected. */
#pragma once

#include "model/properties.h"
#include "scene/record.h"

/* Each of these leaves its result alone where the record has no such field. */
gboolean glass_field_number (const GlassRecord *record, const char *name, double min, double max,
                             double *number, GError **error);
gboolean glass_field_whole (const GlassRecord *record, const char *name, int min, int max,
                            int *number, GError **error);
gboolean glass_field_text (const GlassRecord *record, const char *name, const char **text,
                           GError **error);
/* Gives the index among `words`, which ends in NULL. */
gboolean glass_field_word (const GlassRecord *record, const char *name, const char *const *words,
                           int *index, GError **error);

/* Fails unless the record has each of `needed` and nothing but `known` and, with `properties`,
 * per-glass properties. Both lists end in NULL, and `known` begins with the `n_needed`. */
gboolean glass_fields_check (const GlassRecord *record, const char *const *known, int n_needed,
                             gboolean properties, GError **error);

/* A file's name is taken from `folder`. */
gboolean glass_field_set (const GlassRecordField *field, GlassProperty property, const char *folder,
                          GlassSettings *settings, GError **error);
