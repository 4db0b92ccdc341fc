/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "scene/parser.h"

#include "content/asset.h"
#include "scene/values.h"

#define FAR GLASS_MAX_COORDINATE_PX

/* An image that several records give for one property is loaded once. */
static void
load_images (GlassParser *parser, GlassRecord *record, GlassProperty property,
             GlassSettings *settings)
{
  int count;
  GlassAsset **assets = (GlassAsset **) glass_property_values (property, settings, &count);

  for (int i = 0; i < count && !record->is_wrong; i++) {
    g_autofree char *key = g_strdup_printf ("%d %s", property, assets[i]->location);
    GlassAsset *known = g_hash_table_lookup (parser->scene->images, key);
    g_autoptr (GError) error = NULL;

    if (known) {
      glass_asset_release (assets[i]);
      assets[i] = g_atomic_rc_box_acquire (known);
    } else if (glass_asset_load (assets[i], property, &error)) {
      g_autofree char *warning = glass_asset_take_warning (assets[i]);

      if (warning)
        glass_mistakes_add (record->warnings, record->line, "%s", warning);
      g_hash_table_insert (parser->scene->images, g_steal_pointer (&key),
                           g_atomic_rc_box_acquire (assets[i]));
    } else {
      glass_record_fail (record, "%s", error->message);
    }
  }
}

/* Returns those that are given, with `rectangle` as its four sides. A side that has a key of its
 * own is read after the rectangle, whatever the order of the keys. */
static GlassPropertySet
read_properties (GlassParser *parser, GlassRecord *record, GlassSettings *settings)
{
  GlassPropertySet keys = 0, given = 0;
  gboolean is_wrong = record->is_wrong;

  for (int i = 0; i < record->n_keys && !is_wrong; i++)
    keys |= record->keys[i].property ? GLASS_PROPERTY_BIT (record->keys[i].property) : 0;
  GLASS_FOREACH_PROPERTY (property, keys) {
    record->is_wrong = FALSE; /* Each wrong value is a mistake of its own. */
    glass_record_property (record, property, parser->folder, settings);
    if (parser->loads_images && glass_properties[property].kind == GLASS_KIND_IMAGE)
      load_images (parser, record, property, settings);
    is_wrong |= record->is_wrong;
    given |= glass_property_bits (property);
  }
  record->is_wrong = is_wrong;
  if (settings->end >= 0 && settings->end <= settings->start)
    glass_record_fail (record, "end is %g; expected a time after start, which is %g", settings->end,
                       settings->start);
  return given;
}

/* On a record other than `glass`, `anchor` is for that record's own x and y. */
static GlassAnchorPoint
read_anchor (GlassParser *parser, GlassRecord *record, GlassAnchorPoint fallback)
{
  GlassSettings settings = {0};

  if (!glass_record_find (record, "anchor"))
    return fallback;
  glass_record_property (record, GLASS_PROPERTY_ANCHOR, NULL, &settings);
  if (!record->is_wrong)
    parser->anchor_line = record->line;
  return glass_anchor_point (settings.anchor);
}

static void
read_scene (GlassParser *parser, GlassRecord *record)
{
  GlassScene *scene = parser->scene;

  if (parser->scene_line)
    glass_record_fail (record, "a second scene record; expected only the one on line %u",
                       parser->scene_line);
  parser->scene_line = parser->scene_line ?: record->line;

  int version = glass_record_whole (record, "version", 0, G_MAXINT, 1);

  if (version != 1)
    glass_record_fail (record, "version is %d; expected 1", version);
  glass_record_allow (record, (const char *[]){"version", "width", "height", "scale", "loop", NULL},
                      FALSE);
  scene->width = glass_record_number (record, "width", 1, FAR, 0);
  scene->height = glass_record_number (record, "height", 1, FAR, 0);
  scene->loop_s = glass_record_time (record, "loop", 0);
  scene->scale = glass_record_number (record, "scale", 0, GLASS_MAX_SCALE, 0);
  if ((scene->width > 0) != (scene->height > 0))
    glass_record_fail (record, "scene has only one of width and height; expected both or neither");
}

static void
read_glass (GlassParser *parser, GlassRecord *record)
{
  g_autofree char *unnamed = g_strdup_printf ("scene%u", parser->n_glass_records);

  glass_record_allow (record, (const char *[]){"name", NULL}, TRUE);

  const char *name = glass_record_name (record, "name", unnamed);

  if (record->is_wrong)
    return;

  GlassSceneGlass *glass = glass_scene_mention (parser->scene, name, record->line);

  if (glass->line)
    glass_record_fail (record, "line %u has a glass \"%.60s\" already; expected a new name",
                       glass->line, name);
  glass->line = glass->line ?: record->line;
  glass->given |= read_properties (parser, record, &glass->settings);
}

static GlassEasing
read_easing (GlassRecord *record)
{
  static const char *const eases[] = {"step", "linear", "smooth", "spring", NULL};
  gboolean has_spring =
      glass_record_find (record, "stiffness") || glass_record_find (record, "damping");
  GlassEase ease =
      glass_record_word (record, "ease", eases, has_spring ? GLASS_EASE_SPRING : GLASS_EASE_SMOOTH);
  double duration_s = glass_record_time (record, "duration", -1);
  GlassSpring spring = GLASS_DEFAULT_SPRING;

  spring.stiffness = glass_record_number (record, "stiffness", 1, 1e5, spring.stiffness);
  spring.damping = glass_record_number (record, "damping", 0.01, 10, spring.damping);
  if (has_spring && ease != GLASS_EASE_SPRING)
    glass_record_fail (record, "ease is %s, which has no stiffness or damping; expected spring",
                       eases[ease]);
  if (duration_s == 0 && ease != GLASS_EASE_SPRING)
    ease = GLASS_EASE_STEP;
  return (GlassEasing){ease, spring, duration_s};
}

/* An `animate` record, or a command's `glass` or `remove`. */
static void
read_edits (GlassParser *parser, GlassRecord *record, GlassEditKind kind)
{
  static const char *const known[][7] = {
      [GLASS_EDIT_SET] = {"glass", "time", "duration", "ease", "stiffness", "damping"},
      [GLASS_EDIT_ADD] = {"name", "time"},
      [GLASS_EDIT_REMOVE] = {"glass", "time"},
  };
  GlassEdit edit = {NULL, parser->fingers ? GLASS_SOURCE_COMMAND : GLASS_SOURCE_SCENE, kind,
                    .anchor = GLASS_OWN_ANCHOR, .line = record->line};
  GlassSettings values;

  glass_record_allow (record, known[kind], kind != GLASS_EDIT_REMOVE);
  glass_record_need (record, known[kind][0]);
  if (!parser->fingers)
    glass_record_need (record, "time");
  edit.glass = glass_record_name (record, known[kind][0], NULL);
  if (record->is_wrong)
    return;
  edit.glass = glass_scene_mention (parser->scene, edit.glass, record->line)->name;
  edit.time_s = glass_record_time (record, "time", 0);
  if (kind == GLASS_EDIT_SET) {
    edit.easing = read_easing (record);
    edit.anchor = read_anchor (parser, record, edit.anchor);
  } else {
    g_array_append_val (parser->scene->edits, edit);
  }
  glass_settings_init (&values);

  /* In a scene, `anchor` is no edit: read_anchor () has taken it. */
  GlassPropertySet given =
      read_properties (parser, record, &values) & ~(parser->fingers ? 0 : GLASS_BIT (ANCHOR));

  GLASS_FOREACH_PROPERTY (property, given)
    if (kind == GLASS_EDIT_SET && glass_properties[property].is_fixed)
      glass_record_fail (record, "%s cannot be animated; expected it on the glass record",
                         glass_properties[property].name);
  if (kind == GLASS_EDIT_SET && !given)
    glass_record_fail (record, "animate changes nothing; expected a property, as in tint=80");
  edit.kind = GLASS_EDIT_SET;
  glass_scene_add_edits (parser->scene, edit, given, &values);
  glass_settings_clear (&values);
}

static void
read_touch (GlassParser *parser, GlassRecord *record)
{
  static const char *const known[] = {"time",   "phase",    "x",    "y", "finger",
                                      "anchor", "duration", "ease", NULL};
  static const char *const phases[] = {GLASS_PHASE_NAMES, NULL};
  GlassPhase phase = glass_record_word (record, "phase", phases, GLASS_PHASE_MOVE);
  GlassSceneTouch entry = {{.phase = phase}, GLASS_OWN_ANCHOR, record->line};

  glass_record_allow (record, known, FALSE);
  if (!parser->fingers)
    glass_record_need (record, "time");
  glass_record_need (record, "phase");
  if (phase == GLASS_PHASE_DOWN) {
    glass_record_need (record, "x");
    glass_record_need (record, "y");
    entry.anchor = glass_anchor_point (GLASS_ANCHOR_CENTER);
  }
  entry.touch.time_s = glass_record_time (record, "time", 0);
  entry.touch.x = glass_record_number (record, "x", -FAR, FAR, NAN);
  entry.touch.y = glass_record_number (record, "y", -FAR, FAR, NAN);
  entry.touch.finger = glass_record_whole (record, "finger", 0, GLASS_MAX_FINGERS - 1, 0);
  entry.anchor = read_anchor (parser, record, entry.anchor);
  entry.glide = read_easing (record);
  if (entry.glide.ease == GLASS_EASE_SPRING)
    glass_record_fail (record, "a finger has no spring; expected ease=linear or ease=smooth");
  if (entry.glide.ease == GLASS_EASE_STEP)
    entry.glide.duration_s = 0;
  if (entry.glide.duration_s > 0 && phase != GLASS_PHASE_MOVE)
    glass_record_fail (record, "phase=%s takes no time; expected a duration only with move",
                       phases[phase]);
  g_array_append_val (parser->touches, entry);
}

void
glass_parser_read (GlassParser *parser, GlassRecord *record)
{
  parser->scene->n_records++;
  if (g_str_equal (record->kind, "animate"))
    read_edits (parser, record, GLASS_EDIT_SET);
  else if (g_str_equal (record->kind, "touch"))
    read_touch (parser, record);
  else if (parser->fingers && g_str_equal (record->kind, "glass"))
    read_edits (parser, record, GLASS_EDIT_ADD);
  else if (parser->fingers && g_str_equal (record->kind, "remove"))
    read_edits (parser, record, GLASS_EDIT_REMOVE);
  else if (parser->fingers)
    glass_record_fail (record, "\"%.60s\" is no command; expected glass, animate, touch or remove",
                       record->kind);
  else if (g_str_equal (record->kind, "glass"))
    read_glass (parser, record);
  else if (g_str_equal (record->kind, "scene"))
    read_scene (parser, record);
  else
    glass_record_fail (record, "unknown record \"%.60s\"; expected scene, glass, animate or touch",
                       record->kind);
}
