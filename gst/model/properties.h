/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The per-glass properties: one table for the filter, its children and the scene file. */
#pragma once

#include <gst/gst.h>

#include "model/settings.h"

typedef enum {
  GLASS_PROPERTY_ROLE = 1, /* These are GObject property ids, too. */
  GLASS_PROPERTY_TINT,
  GLASS_PROPERTY_DARK,
  GLASS_PROPERTY_RADIUS,
  GLASS_PROPERTY_RECTANGLE,
  GLASS_PROPERTY_X,
  GLASS_PROPERTY_Y,
  GLASS_PROPERTY_WIDTH,
  GLASS_PROPERTY_HEIGHT,
  GLASS_PROPERTY_FORMATION,
  GLASS_PROPERTY_PRESENCE,
  GLASS_PROPERTY_PRESS,
  GLASS_PROPERTY_TINT_COLOR,
  GLASS_PROPERTY_DIM,
  GLASS_PROPERTY_ADAPTIVE,
  GLASS_PROPERTY_GEL,
  GLASS_PROPERTY_LENS_AMOUNT,
  GLASS_PROPERTY_LENS_HEIGHT,
  GLASS_PROPERTY_LENS_ROUNDNESS,
  GLASS_PROPERTY_GROUP,
  GLASS_PROPERTY_SPACING,
  GLASS_PROPERTY_INSIDE,
  GLASS_PROPERTY_LABEL,
  GLASS_PROPERTY_FONT_DESC,
  GLASS_PROPERTY_ICON,
  GLASS_PROPERTY_MASK,
  GLASS_PROPERTY_WALLPAPER,
  GLASS_PROPERTY_TABS,
  GLASS_PROPERTY_SELECTED,
  GLASS_PROPERTY_END
} GlassProperty;

#define GLASS_PROPERTY_BIT(property) (G_GUINT64_CONSTANT (1) << (property))
#define GLASS_RECTANGLE_BITS                                                                       \
  (GLASS_PROPERTY_BIT (GLASS_PROPERTY_X) | GLASS_PROPERTY_BIT (GLASS_PROPERTY_Y) |                 \
   GLASS_PROPERTY_BIT (GLASS_PROPERTY_WIDTH) | GLASS_PROPERTY_BIT (GLASS_PROPERTY_HEIGHT))

GType glass_role_get_type (void);

/* Borrowed, and of no class. */
GParamSpec *glass_property_spec (GlassProperty property);
/* 0 if there is none of that name. */
GlassProperty glass_property_find (const char *name);
void glass_properties_install (GObjectClass *object_class);

/* `value` has the spec's type. On failure the settings are as they were, and the error names the
 * property and the form wanted. */
gboolean glass_property_set (GlassProperty property, GlassSettings *settings, const GValue *value,
                             GError **error);
void glass_property_get (GlassProperty property, const GlassSettings *settings, GValue *value);

/* Any property but `rectangle` is either one number or some strings. These reach them in place. */
double glass_property_number (GlassProperty property, const GlassSettings *settings);
/* Clamps it to the property's range. */
void glass_property_put (GlassProperty property, GlassSettings *settings, double number);
int glass_property_count_texts (GlassProperty property);
char **glass_property_texts (GlassProperty property, GlassSettings *settings);
gboolean glass_property_is_file (GlassProperty property);

/* N for "glassN", the name of one of the filter's children; otherwise -1. */
int glass_child_number (const char *name);
