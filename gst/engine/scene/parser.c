/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "scene/parser.h"

#include <math.h>

#include "content/asset.h"
#include "scene/values.h"

#define FAR GLASS_MAX_COORDINATE_PX
#define KEY(name) glass_record_find (record, name)

static const char *const eases[] = {"step", "linear", "smooth", "spring", NULL};

/* There is no point in reading on past a limit. */
static gboolean
refuse_more (GlassParser *parser, const char *what, int limit, GError **error)
{
  parser->is_past_limit = TRUE;
  return glass_scene_fail (error, "too many %s; expected at most %d", what, limit);
}

/* A glass may be named before the line that makes it. */
static GlassSceneGlass *
mention (GlassParser *parser, const char *name, GError **error)
{
  GlassScene *scene = parser->scene;

  if (glass_scene_find (scene, name) || scene->glasses->len < GLASS_MAX_SCENE_GLASSES)
    return glass_scene_mention (scene, name, parser->line);
  refuse_more (parser, "glasses", GLASS_MAX_SCENE_GLASSES, error);
  return NULL;
}

/* An image that several records give for one property is loaded once. */
static gboolean
load_images (GlassParser *parser, GlassProperty property, GlassSettings *settings, GError **error)
{
  int count;
  GlassAsset **assets = (GlassAsset **) glass_property_values (property, settings, &count);

  if (!parser->loads_images || glass_properties[property].kind != GLASS_KIND_IMAGE)
    return TRUE;
  for (int i = 0; i < count; i++) {
    g_autofree char *key = g_strdup_printf ("%d %s", property, assets[i]->location);
    GlassAsset *known = g_hash_table_lookup (parser->scene->images, key);

    if (known) {
      glass_asset_release (assets[i]);
      assets[i] = g_atomic_rc_box_acquire (known);
    } else if (glass_asset_load (assets[i], property, error)) {
      g_autofree char *warning = glass_asset_take_warning (assets[i]);

      if (warning)
        glass_mistakes_add (parser->warnings, parser->line, "%s", warning);
      g_hash_table_insert (parser->scene->images, g_steal_pointer (&key),
                           g_atomic_rc_box_acquire (assets[i]));
    } else {
      return FALSE;
    }
  }
  return TRUE;
}

/* `given` gets `rectangle` as its four sides. A side that has a key of its own is read after the
 * rectangle, whatever the order of the keys. Each wrong value is a mistake of its own, which goes
 * straight to the list. */
static gboolean
read_properties (GlassParser *parser, const GlassRecord *record, GlassSettings *settings,
                 GlassPropertySet *given, GError **error)
{
  const GlassRecordKey *keys[GLASS_PROPERTY_END] = {NULL};
  gboolean is_good = TRUE;

  for (int i = 0; i < record->n_keys; i++)
    keys[glass_property_find (record->keys[i].name)] = &record->keys[i];
  for (GlassProperty property = GLASS_PROPERTY_ROLE; property < GLASS_PROPERTY_END; property++) {
    const char *doubt = NULL;
    g_autoptr (GError) mistake = NULL;

    if (!keys[property])
      continue;
    if (!glass_key_set (keys[property], property, parser->folder, settings, &doubt, &mistake) ||
        !load_images (parser, property, settings, &mistake))
      glass_mistakes_add (parser->mistakes, parser->line, "%s", mistake->message);
    is_good &= !mistake;
    if (doubt)
      glass_mistakes_add (parser->warnings, parser->line, "%s=%.60s %s", keys[property]->name,
                          keys[property]->items[0], doubt);
    *given |= glass_property_bits (property);
  }
  if (is_good && settings->end >= 0 && settings->end <= settings->start)
    return glass_scene_fail (error, "end is %g; expected a time after start, which is %g",
                             settings->end, settings->start);
  return is_good;
}

/* On a record other than `glass`, `anchor` is for that record's own x and y. */
static gboolean
read_anchor (GlassParser *parser, const GlassRecord *record, GlassAnchorPoint *anchor,
             GError **error)
{
  const GlassRecordKey *key = KEY ("anchor");
  GlassSettings settings;

  if (!key)
    return TRUE;
  if (!glass_key_set (key, GLASS_PROPERTY_ANCHOR, NULL, &settings, NULL, error))
    return FALSE;
  *anchor = glass_anchor_point (settings.anchor);
  parser->anchor_line = parser->line;
  return TRUE;
}

static gboolean
read_scene (GlassParser *parser, const GlassRecord *record, GError **error)
{
  static const char *const known[] = {"version", "width", "height", "scale", "loop", NULL};
  GlassScene *scene = parser->scene;
  int version = 1;

  if (parser->scene_line)
    return glass_scene_fail (error, "a second scene record; expected only the one on line %u",
                             parser->scene_line);
  parser->scene_line = parser->line;
  if (!glass_key_whole (KEY ("version"), 0, G_MAXINT, &version, error))
    return FALSE;
  if (version != 1)
    return glass_scene_fail (error, "version is %d; expected 1", version);
  if (!glass_keys_check (record, known, 0, FALSE, error) ||
      !glass_key_number (KEY ("width"), 1, FAR, &scene->width, error) ||
      !glass_key_number (KEY ("height"), 1, FAR, &scene->height, error) ||
      !glass_key_time (KEY ("loop"), &scene->loop_s, error) ||
      !glass_key_number (KEY ("scale"), 0, GLASS_MAX_SCALE, &scene->scale, error))
    return FALSE;
  return (scene->width > 0) == (scene->height > 0) ||
         glass_scene_fail (error,
                           "scene has only one of width and height; expected both or neither");
}

static gboolean
read_glass (GlassParser *parser, const GlassRecord *record, GError **error)
{
  static const char *const known[] = {"name", NULL};
  g_autofree char *unnamed = g_strdup_printf ("scene%u", parser->n_glass_records++);
  const char *name = unnamed;
  GlassSceneGlass *glass;

  if (!glass_keys_check (record, known, 0, TRUE, error) ||
      !glass_key_name (KEY ("name"), &name, error) || !(glass = mention (parser, name, error)))
    return FALSE;
  if (glass->line)
    return glass_scene_fail (error, "line %u has a glass \"%.60s\" already; expected a new name",
                             glass->line, name);
  glass->line = parser->line;
  return read_properties (parser, record, &glass->settings, &glass->given, error);
}

static gboolean
read_easing (const GlassRecord *record, GlassEasing *easing, GError **error)
{
  gboolean has_spring = KEY ("stiffness") || KEY ("damping");
  int ease = has_spring ? GLASS_EASE_SPRING : GLASS_EASE_SMOOTH;
  double stiffness = GLASS_DEFAULT_SPRING.stiffness, damping = GLASS_DEFAULT_SPRING.damping,
         duration_s = -1;

  if (!glass_key_word (KEY ("ease"), eases, &ease, error) ||
      !glass_key_time (KEY ("duration"), &duration_s, error) ||
      !glass_key_number (KEY ("stiffness"), 1, 1e5, &stiffness, error) ||
      !glass_key_number (KEY ("damping"), 0.01, 10, &damping, error))
    return FALSE;
  if (has_spring && ease != GLASS_EASE_SPRING)
    return glass_scene_fail (
        error, "ease is %s, which has no stiffness or damping; expected spring", eases[ease]);
  if (duration_s == 0 && ease != GLASS_EASE_SPRING)
    ease = GLASS_EASE_STEP;
  *easing = (GlassEasing){ease, {stiffness, damping}, duration_s};
  return TRUE;
}

/* In a scene, `anchor` is no edit: read_anchor () has taken it. */
static gboolean
check_animated (const GlassParser *parser, GlassPropertySet *given, GError **error)
{
  if (!parser->fingers)
    *given &= ~GLASS_BIT (ANCHOR);
  GLASS_FOREACH_PROPERTY (property, *given)
    if (glass_properties[property].is_fixed)
      return glass_scene_fail (error, "%s cannot be animated; expected it on the glass record",
                               glass_properties[property].name);
  return *given ||
         glass_scene_fail (error, "animate changes nothing; expected a property, as in tint=80");
}

/* An `animate` record, or a command's `glass` or `remove`. */
static gboolean
read_edits (GlassParser *parser, const GlassRecord *record, GlassEditKind kind, GError **error)
{
  static const char *const known[][7] = {
      [GLASS_EDIT_SET] = {"glass", "time", "duration", "ease", "stiffness", "damping"},
      [GLASS_EDIT_ADD] = {"name", "time"},
      [GLASS_EDIT_REMOVE] = {"glass", "time"},
  };
  GlassEdit edit = {NULL, parser->fingers ? GLASS_SOURCE_COMMAND : GLASS_SOURCE_SCENE, kind,
                    .anchor = GLASS_OWN_ANCHOR, .line = parser->line};
  gboolean is_animate = kind == GLASS_EDIT_SET;
  const GlassSceneGlass *glass;
  GlassSettings values;
  GlassPropertySet given = 0;

  if (!glass_keys_check (record, known[kind], parser->fingers ? 1 : 2, kind != GLASS_EDIT_REMOVE,
                         error) ||
      !glass_key_name (KEY (known[kind][0]), &edit.glass, error) ||
      !(glass = mention (parser, edit.glass, error)) ||
      !glass_key_time (KEY ("time"), &edit.time_s, error) ||
      (is_animate && (!read_easing (record, &edit.easing, error) ||
                      !read_anchor (parser, record, &edit.anchor, error))))
    return FALSE;
  edit.glass = glass->name;
  if (!is_animate)
    g_array_append_val (parser->scene->edits, edit);
  edit.kind = GLASS_EDIT_SET;
  glass_settings_init (&values);

  gboolean is_good = read_properties (parser, record, &values, &given, error) &&
                     (!is_animate || check_animated (parser, &given, error));

  if (is_good)
    glass_scene_add_edits (parser->scene, edit, given, &values);
  glass_settings_clear (&values);
  return is_good && (parser->scene->edits->len <= GLASS_MAX_SCENE_KEYFRAMES ||
                     refuse_more (parser, "animated values", GLASS_MAX_SCENE_KEYFRAMES, error));
}

static gboolean
read_touch (GlassParser *parser, const GlassRecord *record, GError **error)
{
  static const char *const keys[] = {"time",   "phase",    "x",    "y", "finger",
                                     "anchor", "duration", "ease", NULL};
  static const char *const command_keys[] = {"phase",  "x",        "y",    "time", "finger",
                                             "anchor", "duration", "ease", NULL};
  static const char *const phases[] = {GLASS_PHASE_NAMES, NULL};
  GlassSceneTouch entry = {{.x = NAN, .y = NAN}, {NAN, NAN}, parser->line};
  int phase = GLASS_PHASE_MOVE, finger = 0;

  if (!glass_key_word (KEY ("phase"), phases, &phase, error))
    return FALSE;
  if (phase == GLASS_PHASE_DOWN)
    entry.anchor = (GlassAnchorPoint){0.5f, 0.5f};
  if (!glass_keys_check (record, parser->fingers ? command_keys : keys,
                         (phase == GLASS_PHASE_DOWN ? 3 : 1) + !parser->fingers, FALSE, error) ||
      !glass_key_time (KEY ("time"), &entry.touch.time_s, error) ||
      !glass_key_number (KEY ("x"), -FAR, FAR, &entry.touch.x, error) ||
      !glass_key_number (KEY ("y"), -FAR, FAR, &entry.touch.y, error) ||
      !glass_key_whole (KEY ("finger"), 0, GLASS_MAX_FINGERS - 1, &finger, error) ||
      !read_anchor (parser, record, &entry.anchor, error) ||
      !read_easing (record, &entry.glide, error))
    return FALSE;
  if (entry.glide.ease == GLASS_EASE_SPRING)
    return glass_scene_fail (error, "a finger has no spring; expected ease=linear or ease=smooth");
  if (entry.glide.ease == GLASS_EASE_STEP)
    entry.glide.duration_s = 0;
  if (entry.glide.duration_s > 0 && phase != GLASS_PHASE_MOVE)
    return glass_scene_fail (error, "phase=%s takes no time; expected a duration only with move",
                             phases[phase]);
  entry.touch.phase = phase;
  entry.touch.finger = finger;
  g_array_append_val (parser->touches, entry);
  return parser->touches->len <= GLASS_MAX_SCENE_TOUCHES ||
         refuse_more (parser, "touches", GLASS_MAX_SCENE_TOUCHES, error);
}

gboolean
glass_parser_read (GlassParser *parser, const GlassRecord *record, GError **error)
{
  parser->scene->n_records++;
  if (record->warning)
    glass_mistakes_add (parser->warnings, parser->line, "%s", record->warning);
  if (g_str_equal (record->kind, "animate"))
    return read_edits (parser, record, GLASS_EDIT_SET, error);
  if (g_str_equal (record->kind, "touch"))
    return read_touch (parser, record, error);
  if (g_str_equal (record->kind, "glass"))
    return parser->fingers ? read_edits (parser, record, GLASS_EDIT_ADD, error)
                           : read_glass (parser, record, error);
  if (parser->fingers && g_str_equal (record->kind, "remove"))
    return read_edits (parser, record, GLASS_EDIT_REMOVE, error);
  if (parser->fingers)
    return glass_scene_fail (
        error, "\"%.60s\" is no command; expected glass, animate, touch or remove", record->kind);
  if (g_str_equal (record->kind, "scene"))
    return read_scene (parser, record, error);
  return glass_scene_fail (
      error, "unknown record \"%.60s\"; expected scene, glass, animate or touch", record->kind);
}
