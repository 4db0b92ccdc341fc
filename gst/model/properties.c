/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "model/properties.h"

#include <math.h>

#include "model/roles.h"

#define FAR GLASS_MAX_COORDINATE_PX
#define OWN GLASS_ROLE_DEFAULT

typedef enum {
  ROLE,
  NUMBER,
  SWITCH,
  COLOUR,
  INDEX,
  TEXT,
  FILE_NAME,
  RECTANGLE,
  TABS
} Kind;

typedef struct {
  Kind kind;
  gsize offset;
  const char *name, *nick, *blurb;
  double least, most;
} Row;

#define AT(field) offsetof (GlassSettings, field)

static const Row rows[GLASS_PROPERTY_END] = {
    [GLASS_PROPERTY_ROLE] = {ROLE, AT (role), "role", "Role", "The surface that the glass is"},
    [GLASS_PROPERTY_TINT] = {NUMBER, AT (tint), "tint", "Tint",
                             "The Tint Amount slider, from clear (0) to frosted (100)", 0, 100},
    [GLASS_PROPERTY_DARK] = {SWITCH, AT (dark), "dark", "Dark", "Use the dark appearance"},
    [GLASS_PROPERTY_RADIUS] = {NUMBER, AT (radius), "radius", "Radius",
                               "Corner radius in px (-1 = the role's own)", OWN, FAR},
    [GLASS_PROPERTY_RECTANGLE] = {RECTANGLE, AT (x), "rectangle", "Rectangle",
                                  "Four numbers, <x,y,width,height>, in px of the frame as stored"},
    [GLASS_PROPERTY_X] = {NUMBER, AT (x), "x", "X",
                          "Left edge in px (until it is set, the role's usual place)", -FAR, FAR},
    [GLASS_PROPERTY_Y] = {NUMBER, AT (y), "y", "Y",
                          "Top edge in px (until it is set, the role's usual place)", -FAR, FAR},
    [GLASS_PROPERTY_WIDTH] = {NUMBER, AT (width), "width", "Width",
                              "Width in px (until it is set, the role's usual size)", 0, FAR},
    [GLASS_PROPERTY_HEIGHT] = {NUMBER, AT (height), "height", "Height",
                               "Height in px (until it is set, the role's usual size)", 0, FAR},
    [GLASS_PROPERTY_FORMATION] = {NUMBER, AT (formation), "formation", "Formation",
                                  "The lens, from at rest (0) to the tracked fold (1)", 0, 1},
    [GLASS_PROPERTY_PRESENCE] = {NUMBER, AT (presence), "presence", "Presence",
                                 "How far the glass has formed (0 = not there)", 0, 1},
    [GLASS_PROPERTY_PRESS] = {NUMBER, AT (press), "press", "Press", "How far the glass is pressed",
                              0, 1},
    [GLASS_PROPERTY_TINT_COLOR] = {COLOUR, AT (tint_color), "tint-color", "Tint colour",
                                   "Colour of the glass as big-endian ARGB (0 = none)"},
    [GLASS_PROPERTY_DIM] = {NUMBER, AT (dim), "dim", "Dim",
                            "Share by which the video under the glass, or around a menu or a "
                            "sheet, is darkened (-1 = the role's own)",
                            OWN, 1},
    [GLASS_PROPERTY_ADAPTIVE] = {SWITCH, AT (adaptive), "adaptive", "Adaptive",
                                 "Turn light or dark with the video behind the glass"},
    [GLASS_PROPERTY_GEL] = {SWITCH, AT (gel), "gel", "Gel",
                            "Stretch and squash with the glass's own motion"},
    [GLASS_PROPERTY_LENS_AMOUNT] = {NUMBER, AT (lens_amount), "lens-amount", "Lens amount",
                                    "The lens's shift at the edge, in pt (-1 = the role's own)",
                                    OWN, GLASS_MAX_LENS_PT},
    [GLASS_PROPERTY_LENS_HEIGHT] = {NUMBER, AT (lens_height), "lens-height", "Lens height",
                                    "Width of the lens's band, in pt (-1 = the role's own)", OWN,
                                    GLASS_MAX_LENS_PT},
    [GLASS_PROPERTY_LENS_ROUNDNESS] = {NUMBER, AT (lens_roundness), "lens-roundness",
                                       "Lens roundness",
                                       "The lens's direction, from the normal (0) to the ray from "
                                       "the centre (1) (-1 = the role's own)",
                                       OWN, 1},
    [GLASS_PROPERTY_GROUP] = {TEXT, AT (group), "group", "Group",
                              "Glasses of one group merge when they are near"},
    [GLASS_PROPERTY_SPACING] = {NUMBER, AT (spacing), "spacing", "Spacing",
                                "The gap in px at which glasses of a group first touch", 0, FAR},
    [GLASS_PROPERTY_INSIDE] = {TEXT, AT (inside), "inside", "Inside",
                               "Name of the glass from whose corner this one is placed"},
    [GLASS_PROPERTY_LABEL] = {TEXT, AT (label), "label", "Label", "Plain text on the glass"},
    [GLASS_PROPERTY_FONT_DESC] = {TEXT, AT (font_desc), "font-desc", "Font description",
                                  "Pango font description of the label and tabs; sizes are in pt"},
    [GLASS_PROPERTY_ICON] = {FILE_NAME, AT (icon), "icon", "Icon",
                             "Image file to show on the glass"},
    [GLASS_PROPERTY_MASK] = {FILE_NAME, AT (mask), "mask", "Mask",
                             "Image file whose alpha is the shape of the glass"},
    [GLASS_PROPERTY_WALLPAPER] = {FILE_NAME, AT (wallpaper), "wallpaper", "Wallpaper",
                                  "Image file that the glass shows in place of the video"},
    [GLASS_PROPERTY_TABS] = {TABS, AT (tabs), "tabs", "Tabs",
                             "A tab bar's labels, as <\"Home\",\"Search\">"},
    [GLASS_PROPERTY_SELECTED] = {INDEX, AT (selected), "selected", "Selected",
                                 "A tab bar's current tab, from 0", 0, GLASS_MAX_TABS - 1},
};

GType
glass_role_get_type (void)
{
  static GEnumValue values[GLASS_N_ROLES + 1];
  static gsize type;

  if (g_once_init_enter (&type)) {
    for (int i = 0; i < GLASS_N_ROLES; i++)
      values[i] = (GEnumValue){i, glass_roles[i].description, glass_roles[i].name};
    g_once_init_leave (&type, g_enum_register_static ("GstGlassRole", values));
  }
  return type;
}

static GParamSpec *
new_spec (GlassProperty property)
{
  const GParamFlags live = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_PLAYING;
  const GParamFlags animated = live | GST_PARAM_CONTROLLABLE;
  const Row *row = &rows[property];
  GlassSettings defaults;

  glass_settings_init (&defaults);
  switch (row->kind) {
  case ROLE:
    return g_param_spec_enum (row->name, row->nick, row->blurb, glass_role_get_type (),
                              defaults.role, animated);
  case NUMBER: {
    double number = G_STRUCT_MEMBER (double, &defaults, row->offset);

    return g_param_spec_double (row->name, row->nick, row->blurb, row->least, row->most,
                                isnan (number) ? 0 : number, animated);
  }
  case SWITCH:
    return g_param_spec_boolean (row->name, row->nick, row->blurb, FALSE, animated);
  case COLOUR:
    return g_param_spec_uint (row->name, row->nick, row->blurb, 0, G_MAXUINT32, 0, animated);
  case INDEX:
    return g_param_spec_int (row->name, row->nick, row->blurb, row->least, row->most, 0, animated);
  case RECTANGLE:
    /* With no spec for its members, whole numbers pass too, and the complaints are ours. */
    return gst_param_spec_array (row->name, row->nick, row->blurb, NULL, live);
  case TABS:
    return gst_param_spec_array (row->name, row->nick, row->blurb,
                                 g_param_spec_string ("tab", "Tab", "A tab's label", "", live),
                                 live);
  default:
    return g_param_spec_string (row->name, row->nick, row->blurb, NULL, live);
  }
}

void
glass_properties_install (GObjectClass *object_class)
{
  for (GlassProperty property = GLASS_PROPERTY_ROLE; property < GLASS_PROPERTY_END; property++)
    g_object_class_install_property (object_class, property, new_spec (property));
}

GParamSpec *
glass_property_spec (GlassProperty property)
{
  static GParamSpec *specs[GLASS_PROPERTY_END];

  if (g_once_init_enter (&specs[property]))
    g_once_init_leave (&specs[property], g_param_spec_ref_sink (new_spec (property)));
  return specs[property];
}

GlassProperty
glass_property_find (const char *name)
{
  for (GlassProperty property = GLASS_PROPERTY_ROLE; property < GLASS_PROPERTY_END; property++)
    if (strcmp (rows[property].name, name) == 0)
      return property;
  return 0;
}

static gboolean G_GNUC_PRINTF (2, 3) refuse (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (
      error, g_error_new_valist (GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_SETTINGS, format, arguments));
  va_end (arguments);
  return FALSE;
}

static double
number_in (const GValue *value)
{
  GValue number = G_VALUE_INIT;

  g_value_init (&number, G_TYPE_DOUBLE);
  return g_value_transform (value, &number) ? g_value_get_double (&number) : NAN;
}

static gboolean
set_rectangle (GlassSettings *settings, const GValue *value, GError **error)
{
  gboolean good = gst_value_array_get_size (value) == 4;
  double sides[4];

  for (int i = 0; good && i < 4; i++) {
    sides[i] = number_in (gst_value_array_get_value (value, i));
    good = sides[i] >= (i < 2 ? -FAR : 0) && sides[i] <= FAR;
  }
  if (!good)
    return refuse (error,
                   "rectangle needs four numbers, <x,y,width,height>, none beyond %g and with no "
                   "negative size, such as <40,160,240,56>",
                   FAR);
  settings->x = sides[0];
  settings->y = sides[1];
  settings->width = sides[2];
  settings->height = sides[3];
  return TRUE;
}

static gboolean
check_text (const Row *row, const char *text, GError **error)
{
  if (text && strlen (text) > GLASS_MAX_LABEL_BYTES)
    return refuse (error, "%s is longer than the limit of %d bytes", row->name,
                   GLASS_MAX_LABEL_BYTES);
  if (text && row->kind != FILE_NAME && !g_utf8_validate (text, -1, NULL))
    return refuse (error, "%s needs UTF-8 text", row->name);
  return TRUE;
}

static void
replace_text (char **field, const char *text)
{
  g_clear_pointer (field, g_ref_string_release);
  *field = text ? g_ref_string_new (text) : NULL;
}

static gboolean
set_tabs (GlassSettings *settings, const GValue *value, GError **error)
{
  guint n_tabs = gst_value_array_get_size (value);
  const char *labels[GLASS_MAX_TABS] = {NULL};

  if (n_tabs > GLASS_MAX_TABS)
    return refuse (error, "tabs has %u labels, and the limit is %d", n_tabs, GLASS_MAX_TABS);
  for (guint i = 0; i < n_tabs; i++) {
    const GValue *label = gst_value_array_get_value (value, i);

    if (!G_VALUE_HOLDS_STRING (label) || !(labels[i] = g_value_get_string (label)))
      return refuse (error, "tabs needs a list of texts, such as <\"Home\",\"Search\">");
    if (!check_text (&rows[GLASS_PROPERTY_TABS], labels[i], error))
      return FALSE;
  }
  for (int i = 0; i < GLASS_MAX_TABS; i++)
    replace_text (&settings->tabs[i], labels[i]);
  return TRUE;
}

gboolean
glass_property_set (GlassProperty property, GlassSettings *settings, const GValue *value,
                    GError **error)
{
  const Row *row = &rows[property];
  gpointer field = G_STRUCT_MEMBER_P (settings, row->offset);

  switch (row->kind) {
  case ROLE:
    settings->role = g_value_get_enum (value);
    break;
  case NUMBER:
    if (isnan (g_value_get_double (value)))
      return refuse (error, "%s needs a number from %g to %g", row->name, row->least, row->most);
    *(double *) field = g_value_get_double (value);
    break;
  case SWITCH:
    *(gboolean *) field = g_value_get_boolean (value);
    break;
  case COLOUR:
    *(guint *) field = g_value_get_uint (value);
    break;
  case INDEX:
    *(int *) field = g_value_get_int (value);
    break;
  case RECTANGLE:
    return set_rectangle (settings, value, error);
  case TABS:
    return set_tabs (settings, value, error);
  default:
    if (!check_text (row, g_value_get_string (value), error))
      return FALSE;
    replace_text (field, g_value_get_string (value));
  }
  return TRUE;
}

/* Empty until all four have been given. */
static void
get_rectangle (const GlassSettings *settings, GValue *value)
{
  const double sides[] = {settings->x, settings->y, settings->width, settings->height};

  for (int i = 0; i < 4 && !isnan (sides[0] + sides[1] + sides[2] + sides[3]); i++) {
    GValue side = G_VALUE_INIT;

    g_value_set_double (g_value_init (&side, G_TYPE_DOUBLE), sides[i]);
    gst_value_array_append_and_take_value (value, &side);
  }
}

static void
get_tabs (const GlassSettings *settings, GValue *value)
{
  for (int i = 0; i < glass_settings_count_tabs (settings); i++) {
    GValue label = G_VALUE_INIT;

    g_value_set_string (g_value_init (&label, G_TYPE_STRING), settings->tabs[i]);
    gst_value_array_append_and_take_value (value, &label);
  }
}

void
glass_property_get (GlassProperty property, const GlassSettings *settings, GValue *value)
{
  gconstpointer field = G_STRUCT_MEMBER_P (settings, rows[property].offset);

  switch (rows[property].kind) {
  case ROLE:
    g_value_set_enum (value, settings->role);
    break;
  case NUMBER:
    g_value_set_double (value, isnan (*(const double *) field) ? 0 : *(const double *) field);
    break;
  case SWITCH:
    g_value_set_boolean (value, *(const gboolean *) field);
    break;
  case COLOUR:
    g_value_set_uint (value, *(const guint *) field);
    break;
  case INDEX:
    g_value_set_int (value, *(const int *) field);
    break;
  case RECTANGLE:
    get_rectangle (settings, value);
    break;
  case TABS:
    get_tabs (settings, value);
    break;
  default:
    g_value_set_string (value, *(char *const *) field);
  }
}

double
glass_property_number (GlassProperty property, const GlassSettings *settings)
{
  gconstpointer field = G_STRUCT_MEMBER_P (settings, rows[property].offset);

  switch (rows[property].kind) {
  case NUMBER:
    return *(const double *) field;
  case ROLE:
    return settings->role;
  case COLOUR:
    return *(const guint *) field;
  default:
    return *(const int *) field;
  }
}

void
glass_property_put (GlassProperty property, GlassSettings *settings, double number)
{
  const Row *row = &rows[property];
  gpointer field = G_STRUCT_MEMBER_P (settings, row->offset);

  switch (row->kind) {
  case NUMBER:
    *(double *) field = CLAMP (number, row->least, row->most);
    break;
  case ROLE:
    settings->role = (GlassRole) number;
    break;
  case COLOUR:
    *(guint *) field = number;
    break;
  default:
    *(int *) field = number;
  }
}

int
glass_property_count_texts (GlassProperty property)
{
  Kind kind = rows[property].kind;

  return kind == TABS ? GLASS_MAX_TABS : kind == TEXT || kind == FILE_NAME;
}

char **
glass_property_texts (GlassProperty property, GlassSettings *settings)
{
  return G_STRUCT_MEMBER_P (settings, rows[property].offset);
}

gboolean
glass_property_is_file (GlassProperty property)
{
  return rows[property].kind == FILE_NAME;
}

int
glass_child_number (const char *name)
{
  guint64 number;

  if (g_str_has_prefix (name, "glass") &&
      g_ascii_string_to_unsigned (name + strlen ("glass"), 10, 0, GLASS_MAX_CHILDREN - 1, &number,
                                  NULL))
    return number;
  return -1;
}
