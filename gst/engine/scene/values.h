/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From a record's text to values, as the property table says. Every error names the key, what
 * was found and what was expected. */
#pragma once

#include "model/properties.h"
#include "scene/record.h"

/* Each of these leaves its result alone if `key` is NULL, as for a record that has no such key. */
gboolean glass_key_number (const GlassRecordKey *key, double min, double max, double *number,
                           GError **error);
gboolean glass_key_whole (const GlassRecordKey *key, int min, int max, int *number, GError **error);
gboolean glass_key_time (const GlassRecordKey *key, double *time_s, GError **error);
gboolean glass_key_name (const GlassRecordKey *key, const char **name, GError **error);
/* Gives the index among `words`, which ends in NULL. */
gboolean glass_key_word (const GlassRecordKey *key, const char *const *words, int *index,
                         GError **error);

/* Fails if the record lacks one of the first `n_needed` keys of `known`, or has a key that is not
 * there. With `properties`, the per-glass properties are known too. `known` ends in NULL. */
gboolean glass_keys_check (const GlassRecord *record, const char *const *known, int n_needed,
                           gboolean properties, GError **error);

/* An image's path is relative to `folder`. Where the value may not be what was meant, `doubt` gets
 * a static text that says why, to follow the key and its value. */
gboolean glass_key_set (const GlassRecordKey *key, GlassProperty property, const char *folder,
                        GlassSettings *settings, const char **doubt, GError **error);
