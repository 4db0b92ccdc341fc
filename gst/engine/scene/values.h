/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From a record's text to values. A wrong value makes the record wrong, with a message that names
 * the key, what was found and what was expected. */
#pragma once

#include "model/properties.h"
#include "scene/record.h"

/* Each of these returns `fallback` if the record has no such key, or if its value is wrong. */
double glass_record_number (GlassRecord *record, const char *name, double min, double max,
                            double fallback);
int glass_record_whole (GlassRecord *record, const char *name, int min, int max, int fallback);
double glass_record_time (GlassRecord *record, const char *name, double fallback);
const char *glass_record_name (GlassRecord *record, const char *name, const char *fallback);
/* The index among `words`, which ends in NULL. */
int glass_record_word (GlassRecord *record, const char *name, const char *const *words,
                       int fallback);

/* Refuses any key that is not in `known`, which ends in NULL. With `properties`, the per-glass
 * properties are known too. */
void glass_record_allow (GlassRecord *record, const char *const *known, gboolean properties);
void glass_record_need (GlassRecord *record, const char *name);

/* Reads a property that the record has. An image's path is relative to `folder`. */
void glass_record_property (GlassRecord *record, GlassProperty property, const char *folder,
                            GlassSettings *settings);
