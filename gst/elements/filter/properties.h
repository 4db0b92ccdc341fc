/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The filter's properties that are not per glass. glasstextoverlay has some of them too. */
#pragma once

#include "engine.h"

typedef enum {
  GLASS_BACKEND_AUTO,
  GLASS_BACKEND_CPU,
  GLASS_BACKEND_GL,
} GlassBackendKind;

typedef enum {
  PROP_PROFILE = GLASS_PROPERTY_END,
  PROP_SCALE,
  PROP_REDUCE_TRANSPARENCY,
  PROP_INCREASE_CONTRAST,
  PROP_REDUCE_MOTION,
  PROP_POST_MESSAGES,
  PROP_STATS,
  PROP_FILES,
  PROP_BACKEND,
  PROP_ACTIVE_BACKEND,
  PROP_N_THREADS,
  PROP_ALWAYS_COPY,
  PROP_TIME_ORIGIN,
  PROP_TIME_OFFSET,
  PROP_SCENE_FILE, /* From here on, they are the filter's alone. */
  PROP_SCENE,
  PROP_AUTO_RELOAD,
  PROP_COMMAND_FILE,
  PROP_GLASS0_SET,
  PROP_INTERACTIVE,
  PROP_SHOW_TOUCHES,
  PROP_END,
} GlassFilterProperty;

/* Installs the per-glass properties, and those above that come before `end`. */
void glass_filter_install_properties (GObjectClass *object_class, GlassFilterProperty end);

/* `values` has a GValue for each id, under the object's lock. One that is zeroed reads as the
 * property's default, and a `value` of NULL makes it so again. */
void glass_values_set (gpointer object, GValue *values, guint id, const GValue *value);
void glass_values_get (gpointer object, const GValue *values, GParamSpec *spec, guint id,
                       GValue *value);
