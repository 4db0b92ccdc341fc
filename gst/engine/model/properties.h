/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The per-glass properties: one table for the filter, its children and scene files. */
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
  GLASS_PROPERTY_ANCHOR,
  GLASS_PROPERTY_MARGIN,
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
  GLASS_PROPERTY_BLUR,
  GLASS_PROPERTY_ZOOM,
  GLASS_PROPERTY_GROUP,
  GLASS_PROPERTY_SPACING,
  GLASS_PROPERTY_INSIDE,
  GLASS_PROPERTY_FOLLOW,
  GLASS_PROPERTY_CLIP,
  GLASS_PROPERTY_LABEL,
  GLASS_PROPERTY_SUBLABEL,
  GLASS_PROPERTY_FONT_DESC,
  GLASS_PROPERTY_USE_MARKUP,
  GLASS_PROPERTY_ALIGN,
  GLASS_PROPERTY_LABEL_COLOR,
  GLASS_PROPERTY_ICON_SIZE,
  GLASS_PROPERTY_PADDING,
  GLASS_PROPERTY_FIT_CONTENT,
  GLASS_PROPERTY_MAX_WIDTH,
  GLASS_PROPERTY_ICON,
  GLASS_PROPERTY_MASK,
  GLASS_PROPERTY_WALLPAPER,
  GLASS_PROPERTY_TABS,
  GLASS_PROPERTY_ITEMS,
  GLASS_PROPERTY_ICONS,
  GLASS_PROPERTY_SELECTED,
  GLASS_PROPERTY_VALUE,
  GLASS_PROPERTY_ACCENT_COLOR,
  GLASS_PROPERTY_SENSITIVE,
  GLASS_PROPERTY_SOURCE,
  GLASS_PROPERTY_START,
  GLASS_PROPERTY_FINISH, /* `end` */
  GLASS_PROPERTY_TRANSITION,
  GLASS_PROPERTY_SHAPE,
  GLASS_PROPERTY_LANGUAGE,
  GLASS_PROPERTY_CHECKED,
  GLASS_PROPERTY_MINIMIZED,
  GLASS_PROPERTY_END
} GlassProperty;

/* A set of properties, with one bit for each. */
typedef guint64 GlassPropertySet;

#define GLASS_PROPERTY_BIT(property) (G_GUINT64_CONSTANT (1) << (property))
#define GLASS_BIT(name) GLASS_PROPERTY_BIT (GLASS_PROPERTY_##name)
#define GLASS_RECTANGLE_BITS                                                                       \
  (GLASS_BIT (X) | GLASS_BIT (Y) | GLASS_BIT (WIDTH) | GLASS_BIT (HEIGHT))
/* What is on a glass. A change of these morphs a glass that fits its content. */
#define GLASS_CONTENT_BITS                                                                         \
  (GLASS_BIT (LABEL) | GLASS_BIT (SUBLABEL) | GLASS_BIT (FONT_DESC) | GLASS_BIT (USE_MARKUP) |     \
   GLASS_BIT (ALIGN) | GLASS_BIT (ICON) | GLASS_BIT (LANGUAGE))
#define GLASS_LIFETIME_BITS (GLASS_BIT (START) | GLASS_BIT (FINISH))
/* All that hold a value. `rectangle` is only another way to reach four of them. */
#define GLASS_STORED_BITS (GLASS_BIT (END) - GLASS_BIT (ROLE) - GLASS_BIT (RECTANGLE))
#define GLASS_FOREACH_PROPERTY(property, set)                                                      \
  for (GlassPropertySet left_ = (set), (property);                                                 \
       left_ && ((property) = __builtin_ctzll (left_)); left_ &= left_ - 1)

/* How a value is stored in GlassSettings. */
typedef enum {
  GLASS_KIND_NUMBER, /* double */
  GLASS_KIND_ENUM,
  GLASS_KIND_BOOLEAN,
  GLASS_KIND_COLOR, /* guint, ARGB */
  GLASS_KIND_INDEX, /* int */
  GLASS_KIND_RECTANGLE,
  GLASS_KIND_TEXT,  /* GRefString */
  GLASS_KIND_IMAGE, /* GlassAsset */
} GlassPropertyKind;

/* A number in px follows its scene, where that is fitted to the frame. */
typedef enum {
  GLASS_LENGTH_NONE,
  GLASS_LENGTH_X,
  GLASS_LENGTH_Y,
  GLASS_LENGTH_COLUMNS,
  GLASS_LENGTH_ROWS,
} GlassLength;

typedef struct {
  GlassPropertyKind kind;
  guint offset; /* In GlassSettings. */
  const char *name, *nick, *blurb;
  double min, max, initial;
  GlassLength length;

  gboolean is_list;   /* A GlassList of up to `max` texts or images. */
  gboolean can_unset; /* `initial`, which is below `min`, means "not set" and is stored as NAN. */
  gboolean is_fixed;  /* A scene cannot animate it. */
  GType (*enum_type) (void);
} GlassPropertyRow;

extern const GlassPropertyRow glass_properties[GLASS_PROPERTY_END];

GType glass_role_get_type (void);
GType glass_anchor_get_type (void);
GType glass_align_get_type (void);
GType glass_transition_get_type (void);
GType glass_shape_kind_get_type (void);

/* Defines such a function, from its GEnumValues. */
#define GLASS_DEFINE_ENUM(function, name, ...)                                                     \
  GType function (void)                                                                            \
  {                                                                                                \
    static const GEnumValue values[] = {__VA_ARGS__, {0}};                                         \
    static gsize type;                                                                             \
                                                                                                   \
    if (g_once_init_enter (&type))                                                                 \
      g_once_init_leave (&type, g_enum_register_static (name, values));                            \
    return type;                                                                                   \
  }

/* 0 if there is none of that name. */
GlassProperty glass_property_find (const char *name);
void glass_properties_install (GObjectClass *object_class);

/* `value` has the spec's type, or is a double for any kind of number. An image is not loaded yet.
 * On failure the settings are as they were, and the error names the property and the form wanted.
 */
gboolean glass_property_set (GlassProperty property, GlassSettings *settings, const GValue *value,
                             GError **error);
void glass_property_get (GlassProperty property, const GlassSettings *settings, GValue *value);

/* A stored property is either a number or a reference. These reach them in place. */
double glass_property_number (GlassProperty property, const GlassSettings *settings);
/* Clamps the number to the property's range. */
void glass_property_put (GlassProperty property, GlassSettings *settings, double number);

static inline gboolean
glass_property_is_ref (GlassProperty property)
{
  return glass_properties[property].kind >= GLASS_KIND_TEXT;
}

static inline gpointer *
glass_property_field (GlassProperty property, const GlassSettings *settings)
{
  return G_STRUCT_MEMBER_P (settings, glass_properties[property].offset);
}

/* Its texts or images: those of a list, or else one or none. */
gpointer *glass_property_values (GlassProperty property, const GlassSettings *settings, int *count);
void glass_property_release (GlassProperty property, gpointer *ref);

/* The stored properties that setting this one changes. */
static inline GlassPropertySet
glass_property_bits (GlassProperty property)
{
  return property == GLASS_PROPERTY_RECTANGLE ? GLASS_RECTANGLE_BITS
                                              : GLASS_PROPERTY_BIT (property);
}

/* Copy some properties. The first takes and drops no references; the second does. */
void glass_settings_borrow (GlassSettings *to, const GlassSettings *from, GlassPropertySet set);
void glass_settings_assign (GlassSettings *to, const GlassSettings *from, GlassPropertySet set);
/* The properties that differ. An image that has been loaded again differs. */
GlassPropertySet glass_settings_compare (const GlassSettings *a, const GlassSettings *b);

/* N for "glassN", the name of one of the filter's numbered children; otherwise -1. */
int glass_child_number (const char *name);
/* `name` itself, unless it has leading zeros: glass01 is glass1. */
const char *glass_name_canonical (const char *name);

void glass_settings_init (GlassSettings *settings);
/* `copy` must hold no references. */
void glass_settings_copy (GlassSettings *copy, const GlassSettings *settings);
void glass_settings_clear (GlassSettings *settings);
