/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "model/properties.h"

#include "model/roles.h"

#define FAR GLASS_MAX_COORDINATE_PX
#define DEFAULT GLASS_ROLE_DEFAULT
/* -1 is a place, so a place that is not set needs another value. */
#define NO_PLACE (-FAR - 1)

#define FIELD(kind, field) GLASS_KIND_##kind, offsetof (GlassSettings, field)

const GlassPropertyRow glass_properties[GLASS_PROPERTY_END] = {
    [GLASS_PROPERTY_ROLE] = {FIELD (ENUM, role), "role", "Role", "The surface that the glass is",
                             .enum_type = glass_role_get_type},
    [GLASS_PROPERTY_TINT] = {FIELD (NUMBER, tint), "tint", "Tint",
                             "The Tint Amount slider, from clear (0) to frosted (100)", 0, 100, 50},
    [GLASS_PROPERTY_DARK] = {FIELD (BOOLEAN, dark), "dark", "Dark", "Use the dark appearance"},
    [GLASS_PROPERTY_RADIUS] = {FIELD (NUMBER, radius), "radius", "Radius",
                               "Corner radius in px (-1 = the role's own)", DEFAULT, FAR, DEFAULT,
                               GLASS_LENGTH_ROWS},
    [GLASS_PROPERTY_RECTANGLE] = {FIELD (RECTANGLE, x), "rectangle", "Rectangle",
                                  "<x,y,width,height> in px of the frame as stored (<> = not set)"},
    [GLASS_PROPERTY_X] = {FIELD (NUMBER, x), "x", "X", "Left edge in px (-100001 = not set)", -FAR,
                          FAR, NO_PLACE, GLASS_LENGTH_X, .can_unset = TRUE},
    [GLASS_PROPERTY_Y] = {FIELD (NUMBER, y), "y", "Y", "Top edge in px (-100001 = not set)", -FAR,
                          FAR, NO_PLACE, GLASS_LENGTH_Y, .can_unset = TRUE},
    [GLASS_PROPERTY_WIDTH] = {FIELD (NUMBER, width), "width", "Width", "Width in px (-1 = not set)",
                              0, FAR, -1, GLASS_LENGTH_COLUMNS, .can_unset = TRUE},
    [GLASS_PROPERTY_HEIGHT] = {FIELD (NUMBER, height), "height", "Height",
                               "Height in px (-1 = not set)", 0, FAR, -1, GLASS_LENGTH_ROWS,
                               .can_unset = TRUE},
    [GLASS_PROPERTY_ANCHOR] = {FIELD (ENUM, anchor), "anchor", "Anchor",
                               "The edges of the frame that the glass keeps to",
                               .initial = GLASS_ANCHOR_CENTER, .enum_type = glass_anchor_get_type,
                               .is_fixed = TRUE},
    [GLASS_PROPERTY_MARGIN] = {FIELD (NUMBER, margin), "margin", "Margin",
                               "Distance in pt from the anchor's edges, where x or y is not set "
                               "(-1 = 24, or with no anchor the role's own place)",
                               DEFAULT, FAR, DEFAULT},
    [GLASS_PROPERTY_FORMATION] = {FIELD (NUMBER, formation), "formation", "Formation",
                                  "The lens, from at rest (0) to the tracked fold (1)", 0, 1},
    [GLASS_PROPERTY_PRESENCE] = {FIELD (NUMBER, presence), "presence", "Presence",
                                 "How far the glass has formed (0 = not there)", 0, 1, 1},
    [GLASS_PROPERTY_PRESS] = {FIELD (NUMBER, press), "press", "Press",
                              "How far the glass is pressed", 0, 1},
    [GLASS_PROPERTY_TINT_COLOR] = {FIELD (COLOR, tint_color), "tint-color", "Tint colour",
                                   "Colour of the glass as big-endian ARGB (0 = none)"},
    [GLASS_PROPERTY_DIM] =
        {FIELD (NUMBER, dim), "dim", "Dim",
         "Darkens the video under the glass, or around a menu or a sheet (-1 = the role's own)",
         DEFAULT, 1, DEFAULT},
    [GLASS_PROPERTY_ADAPTIVE] = {FIELD (BOOLEAN, adaptive), "adaptive", "Adaptive",
                                 "Turn light or dark with the video behind the glass"},
    [GLASS_PROPERTY_GEL] = {FIELD (BOOLEAN, gel), "gel", "Gel",
                            "Stretch and squash with the glass's own motion"},
    [GLASS_PROPERTY_LENS_AMOUNT] = {FIELD (NUMBER, lens_amount), "lens-amount", "Lens amount",
                                    "The lens's shift at the edge, in pt (-1 = the role's own)",
                                    DEFAULT, GLASS_MAX_LENS_PT, DEFAULT},
    [GLASS_PROPERTY_LENS_HEIGHT] = {FIELD (NUMBER, lens_height), "lens-height", "Lens height",
                                    "Width of the lens's band, in pt (-1 = the role's own)",
                                    DEFAULT, GLASS_MAX_LENS_PT, DEFAULT},
    [GLASS_PROPERTY_LENS_ROUNDNESS] = {FIELD (NUMBER, lens_roundness), "lens-roundness",
                                       "Lens roundness",
                                       "The lens's direction, from the normal (0) to the ray from "
                                       "the centre (1) (-1 = the role's own)",
                                       DEFAULT, 1, DEFAULT},
    [GLASS_PROPERTY_BLUR] = {FIELD (NUMBER, blur), "blur", "Blur",
                             "Sigma of all that is seen through it, in pt (-1 = the role's own)",
                             DEFAULT, GLASS_MAX_LENS_PT, DEFAULT},
    [GLASS_PROPERTY_ZOOM] = {FIELD (NUMBER, zoom), "zoom", "Zoom",
                             "How many times it magnifies, about its centre", 1, GLASS_MAX_ZOOM, 1},
    [GLASS_PROPERTY_GROUP] = {FIELD (TEXT, group), "group", "Group",
                              "Glasses of one group merge when they are near"},
    [GLASS_PROPERTY_SPACING] = {FIELD (NUMBER, spacing), "spacing", "Spacing",
                                "The gap in px at which glasses of a group first touch", 0, FAR, 0,
                                GLASS_LENGTH_ROWS},
    [GLASS_PROPERTY_INSIDE] = {FIELD (TEXT, inside), "inside", "Inside",
                               "Name of the glass from whose corner this one is placed",
                               .is_fixed = TRUE},
    [GLASS_PROPERTY_FOLLOW] = {FIELD (TEXT, follow), "follow", "Follow",
                               "A type of region of interest, such as face, or * for any. One "
                               "such glass covers each region",
                               .is_fixed = TRUE},
    [GLASS_PROPERTY_CLIP] =
        {FIELD (BOOLEAN, clip), "clip", "Clip",
         "What is inside this glass is drawn and touched only within its outline"},
    [GLASS_PROPERTY_LABEL] = {FIELD (TEXT, label), "label", "Label", "Text on the glass"},
    [GLASS_PROPERTY_SUBLABEL] = {FIELD (TEXT, sublabel), "sublabel", "Sublabel",
                                 "Smaller text under the label"},
    [GLASS_PROPERTY_FONT_DESC] = {FIELD (TEXT, font_desc), "font-desc", "Font description",
                                  "Pango font description of the label and tabs; sizes are in pt"},
    [GLASS_PROPERTY_USE_MARKUP] = {FIELD (BOOLEAN, use_markup), "use-markup", "Use markup",
                                   "The label and the sublabel are Pango markup"},
    [GLASS_PROPERTY_ALIGN] = {FIELD (ENUM, align), "align", "Align",
                              "Where the content lies in the glass; right-to-left text mirrors it",
                              .enum_type = glass_align_get_type},
    [GLASS_PROPERTY_LABEL_COLOR] =
        {FIELD (COLOR, label_color), "label-color", "Label colour",
         "Colour of text and plain icons as big-endian ARGB (0 = automatic)"},
    [GLASS_PROPERTY_ICON_SIZE] = {FIELD (NUMBER, icon_size), "icon-size", "Icon size",
                                  "Height of the icon in pt (-1 = the role's own)", DEFAULT, FAR,
                                  DEFAULT},
    [GLASS_PROPERTY_PADDING] = {FIELD (NUMBER, padding), "padding", "Padding",
                                "Space around the content in pt (-1 = the role's own)", DEFAULT,
                                FAR, DEFAULT},
    [GLASS_PROPERTY_FIT_CONTENT] = {FIELD (BOOLEAN, fit_content), "fit-content", "Fit content",
                                    "A width or height that is not set follows the content"},
    [GLASS_PROPERTY_MAX_WIDTH] =
        {FIELD (NUMBER, max_width), "max-width", "Maximum width",
         "Width in px at which fitted text wraps (0 = nine tenths of the frame)", 0, FAR, 0,
         GLASS_LENGTH_COLUMNS},
    [GLASS_PROPERTY_ICON] = {FIELD (IMAGE, icon), "icon", "Icon", "Image to show on the glass"},
    [GLASS_PROPERTY_MASK] = {FIELD (IMAGE, mask), "mask", "Mask",
                             "Image whose alpha is the shape of the glass"},
    [GLASS_PROPERTY_WALLPAPER] = {FIELD (IMAGE, wallpaper), "wallpaper", "Wallpaper",
                                  "Image that the glass shows in place of the video"},
    [GLASS_PROPERTY_TABS] = {FIELD (TEXT, tabs), "tabs", "Tabs",
                             "A tab bar's labels, as <\"Home\",\"Search\">", 0, GLASS_MAX_TABS,
                             .is_list = TRUE},
    [GLASS_PROPERTY_ITEMS] = {FIELD (TEXT, items), "items", "Items",
                              "The labels of buttons, segments or a menu's rows (- = a separator)",
                              0, GLASS_MAX_ITEMS, .is_list = TRUE},
    [GLASS_PROPERTY_ICONS] = {FIELD (IMAGE, icons), "icons", "Icons",
                              "The images of the tabs or the items", 0, GLASS_MAX_ITEMS,
                              .is_list = TRUE},
    [GLASS_PROPERTY_VALUE] =
        {FIELD (NUMBER, value), "value", "Value",
         "A slider's place. From 0.5, a switch is on and a menu or an alert with a source is open",
         0, 1},
    [GLASS_PROPERTY_ACCENT_COLOR] = {FIELD (COLOR, accent_color), "accent-color", "Accent colour",
                                     "Of the selected tab, a slider's fill or a switch that is on, "
                                     "as big-endian ARGB (0 = automatic)"},
    [GLASS_PROPERTY_SENSITIVE] = {FIELD (BOOLEAN, sensitive), "sensitive", "Sensitive",
                                  "Take touches; if false, they go through to what is below",
                                  .initial = TRUE},
    [GLASS_PROPERTY_SOURCE] =
        {FIELD (TEXT, source), "source", "Source",
         "Name of the glass whose tap opens a menu or an alert, or under whose text a lens lies",
         .is_fixed = TRUE},
    [GLASS_PROPERTY_SELECTED] = {FIELD (INDEX, selected), "selected", "Selected",
                                 "The current tab or segment, from 0", 0, GLASS_MAX_TABS - 1},
    [GLASS_PROPERTY_START] =
        {FIELD (NUMBER, start), "start", "Start",
         "When it begins to appear, in s of the scene's time (-1 = it is there)", -1,
         GLASS_MAX_SCENE_S, -1},
    [GLASS_PROPERTY_FINISH] = {FIELD (NUMBER, end), "end", "End",
                               "When it is gone, in s of the scene's time (-1 = it stays)", -1,
                               GLASS_MAX_SCENE_S, -1},
    [GLASS_PROPERTY_TRANSITION] = {FIELD (ENUM, transition), "transition", "Transition",
                                   "How it comes at its start and goes by its end",
                                   .enum_type = glass_transition_get_type},
    [GLASS_PROPERTY_SHAPE] = {FIELD (ENUM, shape), "shape", "Shape", "The glass's outline",
                              .enum_type = glass_shape_kind_get_type},
    [GLASS_PROPERTY_LANGUAGE] = {FIELD (TEXT, language), "language", "Language",
                                 "A BCP 47 tag, which chooses glyph forms and line breaking"},
    [GLASS_PROPERTY_CHECKED] =
        {FIELD (INDEX, checked), "checked", "Checked",
         "The row of a menu that has a tick, or an alert's default button, from 0 (-1 = none)", -1,
         GLASS_MAX_ITEMS - 1, -1},
    [GLASS_PROPERTY_MINIMIZED] = {FIELD (BOOLEAN, minimized), "minimized", "Minimized",
                                  "A tab bar is a circle that holds its selected icon"},
};

#define ANCHOR(number, name)                                                                       \
  {                                                                                                \
    number, name, name                                                                             \
  }

GLASS_DEFINE_ENUM (glass_anchor_get_type, "GstGlassAnchor", ANCHOR (0, "top-left"),
                   ANCHOR (1, "top"), ANCHOR (2, "top-right"), ANCHOR (3, "left"),
                   ANCHOR (4, "center"), ANCHOR (5, "right"), ANCHOR (6, "bottom-left"),
                   ANCHOR (7, "bottom"), ANCHOR (8, "bottom-right"))

GLASS_DEFINE_ENUM (glass_align_get_type, "GstGlassAlign",
                   {GLASS_ALIGN_CENTER, "In the middle", "center"},
                   {GLASS_ALIGN_LEFT, "At the left", "left"},
                   {GLASS_ALIGN_RIGHT, "At the right", "right"})

GLASS_DEFINE_ENUM (glass_transition_get_type, "GstGlassTransition",
                   {GLASS_TRANSITION_FORM, "As Apple's views form", "form"},
                   {GLASS_TRANSITION_DROP, "As a drop that opens to its size", "drop"},
                   {GLASS_TRANSITION_CUT, "At once", "cut"})

GLASS_DEFINE_ENUM (glass_shape_kind_get_type, "GstGlassShape",
                   {GLASS_SHAPE_RECTANGLE, "A rounded rectangle", "rectangle"},
                   {GLASS_SHAPE_LABEL, "The letters of the label", "label"})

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
  const GlassPropertyRow *row = &glass_properties[property];
  const GParamFlags animated = live | (row->is_fixed ? 0 : GST_PARAM_CONTROLLABLE);

  switch (row->kind) {
  case GLASS_KIND_ENUM:
    return g_param_spec_enum (row->name, row->nick, row->blurb, row->enum_type (), row->initial,
                              animated);
  case GLASS_KIND_NUMBER:
    /* A place's range stays even about 0, which a binding maps its 0.5 to. */
    return g_param_spec_double (row->name, row->nick, row->blurb, MIN (row->min, row->initial),
                                MAX (row->max, -row->initial), row->initial, animated);
  case GLASS_KIND_BOOLEAN:
    return g_param_spec_boolean (row->name, row->nick, row->blurb, row->initial != 0, animated);
  case GLASS_KIND_COLOR:
    return g_param_spec_uint (row->name, row->nick, row->blurb, 0, G_MAXUINT32, 0, animated);
  case GLASS_KIND_INDEX:
    return g_param_spec_int (row->name, row->nick, row->blurb, row->min, row->max, row->initial,
                             animated);
  case GLASS_KIND_RECTANGLE:
    /* With no spec for its members, whole numbers pass too, and the messages are ours. */
    return gst_param_spec_array (row->name, row->nick, row->blurb, NULL, live);
  default:
    if (!row->is_list)
      return g_param_spec_string (row->name, row->nick, row->blurb, NULL, live);
    return gst_param_spec_array (row->name, row->nick, row->blurb,
                                 g_param_spec_string ("item", "Item", "One of the list", "", live),
                                 live);
  }
}

void
glass_properties_install (GObjectClass *object_class)
{
  for (GlassProperty property = GLASS_PROPERTY_ROLE; property < GLASS_PROPERTY_END; property++)
    g_object_class_install_property (object_class, property, new_spec (property));
}

GlassProperty
glass_property_find (const char *name)
{
  for (GlassProperty property = GLASS_PROPERTY_ROLE; property < GLASS_PROPERTY_END; property++)
    if (strcmp (glass_properties[property].name, name) == 0)
      return property;
  return 0;
}

#define REFUSE(error, ...)                                                                         \
  (g_set_error (error, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_SETTINGS, __VA_ARGS__), FALSE)

static double
number_in (const GValue *value)
{
  GValue number = G_VALUE_INIT;

  if (G_VALUE_HOLDS_ENUM (value))
    return g_value_get_enum (value);
  if (G_VALUE_HOLDS_BOOLEAN (value))
    return g_value_get_boolean (value);
  g_value_init (&number, G_TYPE_DOUBLE);
  return g_value_transform (value, &number) ? g_value_get_double (&number) : NAN;
}

static gboolean
set_number (GlassProperty property, GlassSettings *settings, double number, GError **error)
{
  const GlassPropertyRow *row = &glass_properties[property];

  if (row->can_unset && number == row->initial)
    number = NAN;
  else if (row->kind == GLASS_KIND_NUMBER && !(number >= row->min && number <= row->max))
    return REFUSE (error, "%s needs a number from %g to %g", row->name, row->min, row->max);
  glass_property_put (property, settings, number);
  return TRUE;
}

static gboolean
set_rectangle (GlassSettings *settings, const GValue *value, GError **error)
{
  guint n_sides = gst_value_array_get_size (value);
  gboolean good = n_sides == 4 || n_sides == 0;
  GlassSettings sides;

  for (GlassProperty side = GLASS_PROPERTY_X; good && side <= GLASS_PROPERTY_HEIGHT; side++)
    good =
        set_number (side, &sides,
                    n_sides ? number_in (gst_value_array_get_value (value, side - GLASS_PROPERTY_X))
                            : glass_properties[side].initial,
                    NULL);
  if (!good)
    return REFUSE (error,
                   "rectangle needs four numbers, <x,y,width,height>, none beyond %g and with no "
                   "negative size, such as <40,160,240,56>",
                   FAR);
  glass_settings_borrow (settings, &sides, GLASS_RECTANGLE_BITS);
  return TRUE;
}

static GDestroyNotify
release_of (const GlassPropertyRow *row)
{
  return row->kind == GLASS_KIND_TEXT ? (GDestroyNotify) g_ref_string_release
                                      : (GDestroyNotify) glass_asset_release;
}

static gboolean
set_refs (GlassProperty property, GlassSettings *settings, const GValue *value, GError **error)
{
  const GlassPropertyRow *row = &glass_properties[property];
  guint n_texts = row->is_list ? gst_value_array_get_size (value) : 1;
  gpointer *refs = glass_property_field (property, settings);
  const char *texts[GLASS_MAX_ITEMS];

  if (row->is_list && n_texts > row->max)
    return REFUSE (error, "%s has %u items; expected at most %g items", row->name, n_texts,
                   row->max);
  for (guint i = 0; i < n_texts; i++) {
    const GValue *item = row->is_list ? gst_value_array_get_value (value, i) : value;

    texts[i] = G_VALUE_HOLDS_STRING (item) ? g_value_get_string (item) : NULL;
    if (!texts[i] && row->is_list)
      return REFUSE (error, "%s needs a list of texts, such as <\"Home\",\"Search\">", row->name);
    if (texts[i] && strlen (texts[i]) > GLASS_MAX_LABEL_BYTES)
      return REFUSE (error, "%s is longer than the limit of %d bytes", row->name,
                     GLASS_MAX_LABEL_BYTES);
    if (texts[i] && row->kind == GLASS_KIND_TEXT && !g_utf8_validate (texts[i], -1, NULL))
      return REFUSE (error, "%s needs UTF-8 text", row->name);
  }
  glass_property_release (property, refs);
  if (row->is_list && n_texts > 0) {
    GlassList *list = *refs = glass_list_new (n_texts, release_of (row));

    refs = list->of;
  }
  for (guint i = 0; i < n_texts && texts[i]; i++)
    if (row->kind == GLASS_KIND_TEXT)
      refs[i] = g_ref_string_new (texts[i]);
    else if ((*texts[i] && !g_str_equal (texts[i], "-")) || row->is_list)
      refs[i] = glass_asset_new (texts[i]);
  return TRUE;
}

gpointer *
glass_property_values (GlassProperty property, const GlassSettings *settings, int *count)
{
  gpointer *ref = glass_property_field (property, settings);
  GlassList *list = glass_properties[property].is_list ? *ref : NULL;

  *count = list ? list->length : glass_property_is_ref (property) && *ref;
  return list ? list->of : ref;
}

void
glass_property_release (GlassProperty property, gpointer *ref)
{
  if (!glass_property_is_ref (property) || !*ref)
    return;
  if (glass_properties[property].is_list)
    glass_list_release (g_steal_pointer (ref));
  else
    release_of (&glass_properties[property]) (g_steal_pointer (ref));
}

gboolean
glass_property_set (GlassProperty property, GlassSettings *settings, const GValue *value,
                    GError **error)
{
  if (glass_properties[property].kind == GLASS_KIND_RECTANGLE)
    return set_rectangle (settings, value, error);
  if (glass_property_is_ref (property))
    return set_refs (property, settings, value, error);
  return set_number (property, settings, number_in (value), error);
}

/* Empty where none of the four is set. */
static void
get_rectangle (const GlassSettings *settings, GValue *value)
{
  if (isnan (settings->x) && isnan (settings->y) && isnan (settings->width) &&
      isnan (settings->height))
    return;
  GLASS_FOREACH_PROPERTY (property, GLASS_RECTANGLE_BITS) {
    GValue side = G_VALUE_INIT;

    glass_property_get (property, settings, g_value_init (&side, G_TYPE_DOUBLE));
    gst_value_array_append_and_take_value (value, &side);
  }
}

static void
get_refs (GlassProperty property, const GlassSettings *settings, GValue *value)
{
  const GlassPropertyRow *row = &glass_properties[property];
  int count;
  gpointer *refs = glass_property_values (property, settings, &count);

  for (int i = 0; i < count; i++) {
    GValue item = G_VALUE_INIT;

    g_value_set_string (row->is_list ? g_value_init (&item, G_TYPE_STRING) : value,
                        row->kind == GLASS_KIND_TEXT ? refs[i]
                                                     : ((GlassAsset *) refs[i])->location);
    if (row->is_list)
      gst_value_array_append_and_take_value (value, &item);
  }
}

void
glass_property_get (GlassProperty property, const GlassSettings *settings, GValue *value)
{
  const GlassPropertyRow *row = &glass_properties[property];
  double number = glass_property_number (property, settings);

  if (row->kind == GLASS_KIND_RECTANGLE)
    get_rectangle (settings, value);
  else if (glass_property_is_ref (property))
    get_refs (property, settings, value);
  else if (row->kind == GLASS_KIND_NUMBER)
    g_value_set_double (value, isnan (number) ? row->initial : number);
  else if (row->kind == GLASS_KIND_ENUM)
    g_value_set_enum (value, number);
  else if (row->kind == GLASS_KIND_BOOLEAN)
    g_value_set_boolean (value, number != 0);
  else if (row->kind == GLASS_KIND_COLOR)
    g_value_set_uint (value, number);
  else
    g_value_set_int (value, number);
}

double
glass_property_number (GlassProperty property, const GlassSettings *settings)
{
  const GlassPropertyRow *row = &glass_properties[property];

  if (row->kind == GLASS_KIND_NUMBER)
    return G_STRUCT_MEMBER (double, settings, row->offset);
  if (row->kind == GLASS_KIND_COLOR)
    return G_STRUCT_MEMBER (guint, settings, row->offset);
  return row->kind < GLASS_KIND_RECTANGLE ? G_STRUCT_MEMBER (int, settings, row->offset) : 0;
}

void
glass_property_put (GlassProperty property, GlassSettings *settings, double number)
{
  const GlassPropertyRow *row = &glass_properties[property];

  if (row->kind == GLASS_KIND_NUMBER)
    G_STRUCT_MEMBER (double, settings, row->offset) = CLAMP (number, row->min, row->max);
  else if (row->kind == GLASS_KIND_COLOR)
    G_STRUCT_MEMBER (guint, settings, row->offset) = number;
  else
    G_STRUCT_MEMBER (int, settings, row->offset) = number;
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

const char *
glass_name_canonical (const char *name)
{
  int number =
      g_str_has_prefix (name, "glass0") && name[strlen ("glass0")] ? glass_child_number (name) : -1;
  g_autofree char *plain = number >= 0 ? g_strdup_printf ("glass%d", number) : NULL;

  return plain ? g_intern_string (plain) : name;
}
