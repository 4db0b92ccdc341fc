/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "scene/parser.h"

#include <math.h>

#include "scene/values.h"

#define FAR GLASS_MAX_COORDINATE_PX

/* Authored: a morph. */
static const GlassSpring default_spring = {380, 0.82f};

static const char *const eases[] = {"step", "linear", "smooth", "spring", NULL};
static const char *const anchors[] = {"top-left",     "top",   "top-right",   "left",
                                      "center",       "right", "bottom-left", "bottom",
                                      "bottom-right", NULL};

static GlassMention *
mention (GlassParser *parser, const char *name, GError **error)
{
  GlassMention *found = g_hash_table_lookup (parser->mentions, name);
  guint count = g_hash_table_size (parser->mentions);

  if (found)
    return found;
  if (count == GLASS_MAX_SCENE_GLASSES) {
    glass_scene_fail (error, "too many glasses; expected at most %d", GLASS_MAX_SCENE_GLASSES);
    return NULL;
  }
  found = g_memdup2 (&(GlassMention){count, parser->line, GLASS_NOT_YET_MADE}, sizeof *found);
  g_hash_table_insert (parser->mentions, g_strdup (name), found);
  return found;
}

static gboolean
check_image (GlassParser *parser, const char *path, GError **error)
{
  if (!path || !parser->check || !g_hash_table_add (parser->checked, g_strdup (path)))
    return TRUE;
  return parser->check (path, error);
}

/* `given` has `rectangle` as its four parts. Those are read after it, whatever the fields' order.
 */
static gboolean
read_properties (GlassParser *parser, const GlassRecord *record, GlassSettings *settings,
                 guint64 *given, GError **error)
{
  const GlassRecordField *fields[GLASS_PROPERTY_END] = {NULL};

  for (int i = 0; i < record->n_fields; i++)
    fields[glass_property_find (record->fields[i].name)] = &record->fields[i];
  for (GlassProperty property = GLASS_PROPERTY_ROLE; property < GLASS_PROPERTY_END; property++) {
    if (!fields[property])
      continue;
    if (!glass_field_set (fields[property], property, parser->folder, settings, error))
      return FALSE;
    if (glass_property_is_file (property) &&
        !check_image (parser, *glass_property_texts (property, settings), error))
      return FALSE;
    *given |=
        property == GLASS_PROPERTY_RECTANGLE ? GLASS_RECTANGLE_BITS : GLASS_PROPERTY_BIT (property);
  }
  return TRUE;
}

static gboolean
read_anchor (GlassParser *parser, const GlassRecord *record, GlassAnchor *anchor, GError **error)
{
  int index = -1;

  if (!glass_field_word (record, "anchor", anchors, &index, error))
    return FALSE;
  if (index >= 0) {
    div_t place = div (index, 3);

    *anchor = (GlassAnchor){place.rem / 2.0f, place.quot / 2.0f};
    parser->anchor_line = parser->line;
  }
  return TRUE;
}

static gboolean
read_scene (GlassParser *parser, const GlassRecord *record, GError **error)
{
  static const char *const known[] = {"version", "width", "height", "scale", NULL};
  GlassScene *scene = parser->scene;
  int version = 1;

  if (parser->scene_line)
    return glass_scene_fail (error, "a second scene record; expected only the one on line %u",
                             parser->scene_line);
  parser->scene_line = parser->line;
  if (!glass_field_whole (record, "version", 0, G_MAXINT, &version, error))
    return FALSE;
  if (version != 1)
    return glass_scene_fail (error, "version is %d; expected 1", version);
  if (!glass_fields_check (record, known, 0, FALSE, error) ||
      !glass_field_number (record, "width", 1, FAR, &scene->width, error) ||
      !glass_field_number (record, "height", 1, FAR, &scene->height, error) ||
      !glass_field_number (record, "scale", 0, GLASS_MAX_SCALE, &scene->scale, error))
    return FALSE;
  return (scene->width > 0) == (scene->height > 0) ||
         glass_scene_fail (error,
                           "scene has only one of width and height; expected both or neither");
}

static gboolean
read_glass (GlassParser *parser, const GlassRecord *record, GError **error)
{
  static const char *const known[] = {"name", "anchor", NULL};
  GArray *glasses = parser->scene->glasses;
  g_autofree char *unnamed = g_strdup_printf ("scene%u", glasses->len);
  const char *name = unnamed;
  GlassMention *named;

  if (!glass_fields_check (record, known, 0, TRUE, error) ||
      !glass_field_text (record, "name", &name, error) || !(named = mention (parser, name, error)))
    return FALSE;
  if (named->index != GLASS_NOT_YET_MADE)
    return glass_scene_fail (error, "line %u has a glass \"%.60s\" already; expected a new name",
                             glass_scene_glass (parser->scene, named->index)->line, name);

  named->index = glasses->len;
  g_array_set_size (glasses, glasses->len + 1);

  GlassSceneGlass *glass = glass_scene_glass (parser->scene, named->index);

  *glass = (GlassSceneGlass){g_strdup (name), parser->line, .anchor = {0.5f, 0.5f}, .parent = -1};
  glass_settings_init (&glass->settings);
  return read_anchor (parser, record, &glass->anchor, error) &&
         read_properties (parser, record, &glass->settings, &glass->given, error);
}

static gboolean
read_easing (const GlassRecord *record, GlassEasing *easing, GError **error)
{
  gboolean has_spring =
      glass_record_find (record, "stiffness") || glass_record_find (record, "damping");
  int ease = has_spring ? GLASS_EASE_SPRING : GLASS_EASE_SMOOTH;
  double stiffness = default_spring.stiffness, damping = default_spring.damping, duration_s = -1;

  if (!glass_field_word (record, "ease", eases, &ease, error) ||
      !glass_field_number (record, "duration", 0, GLASS_MAX_SCENE_S, &duration_s, error) ||
      !glass_field_number (record, "stiffness", 1, 1e5, &stiffness, error) ||
      !glass_field_number (record, "damping", 0.01, 10, &damping, error))
    return FALSE;
  if (has_spring && ease != GLASS_EASE_SPRING)
    return glass_scene_fail (
        error, "ease is %s, which has no stiffness or damping; expected spring", eases[ease]);
  if (duration_s == 0 && ease != GLASS_EASE_SPRING)
    ease = GLASS_EASE_STEP;
  *easing = (GlassEasing){ease, {stiffness, damping}, duration_s};
  return TRUE;
}

static gboolean
add_keyframes (GlassParser *parser, GlassKeyframe keyframe, GlassSettings *settings, guint64 given,
               GError **error)
{
  if (!given)
    return glass_scene_fail (error, "animate changes nothing; expected a property, as in tint=80");
  if (given & GLASS_PROPERTY_BIT (GLASS_PROPERTY_INSIDE))
    return glass_scene_fail (error, "inside cannot be animated; expected it on the glass record");

  /* Backwards, so that a radius can go by the size that the same record gives. */
  for (keyframe.property = GLASS_PROPERTY_END; --keyframe.property >= GLASS_PROPERTY_ROLE;) {
    int n_texts = glass_property_count_texts (keyframe.property);

    if (!(given & GLASS_PROPERTY_BIT (keyframe.property)))
      continue;
    keyframe.number = n_texts ? 0 : glass_property_number (keyframe.property, settings);
    keyframe.texts = n_texts ? g_new (char *, n_texts) : NULL;
    for (int i = 0; i < n_texts; i++)
      keyframe.texts[i] = g_steal_pointer (&glass_property_texts (keyframe.property, settings)[i]);
    g_array_append_val (parser->scene->keyframes, keyframe);
  }
  return parser->scene->keyframes->len <= GLASS_MAX_SCENE_KEYFRAMES ||
         glass_scene_fail (error, "too many animated values; expected at most %d",
                           GLASS_MAX_SCENE_KEYFRAMES);
}

static gboolean
read_animate (GlassParser *parser, const GlassRecord *record, GError **error)
{
  static const char *const known[] = {"glass",     "time",    "duration", "ease",
                                      "stiffness", "damping", "anchor",   NULL};
  GlassKeyframe keyframe = {.line = parser->line, .anchor = {NAN, NAN}};
  const char *name = NULL;
  const GlassMention *named;
  GlassSettings settings;
  guint64 given = 0;

  if (!glass_fields_check (record, known, 2, TRUE, error) ||
      !glass_field_text (record, "glass", &name, error) ||
      !(named = mention (parser, name, error)) ||
      !glass_field_number (record, "time", 0, GLASS_MAX_SCENE_S, &keyframe.time_s, error) ||
      !read_easing (record, &keyframe.easing, error) ||
      !read_anchor (parser, record, &keyframe.anchor, error))
    return FALSE;
  keyframe.glass = named->id;
  glass_settings_init (&settings);

  gboolean good = read_properties (parser, record, &settings, &given, error) &&
                  add_keyframes (parser, keyframe, &settings, given, error);

  glass_settings_clear (&settings);
  return good;
}

static gboolean
read_touch (GlassParser *parser, const GlassRecord *record, GError **error)
{
  static const char *const known[] = {"time",   "phase",    "x",    "y", "finger",
                                      "anchor", "duration", "ease", NULL};
  static const char *const phases[] = {GLASS_PHASE_NAMES, NULL};
  GlassSceneTouch entry = {{.x = NAN, .y = NAN}, {NAN, NAN}, parser->line};
  int phase = GLASS_PHASE_MOVE, finger = 0;

  if (!glass_field_word (record, "phase", phases, &phase, error))
    return FALSE;
  if (phase == GLASS_PHASE_DOWN)
    entry.anchor = (GlassAnchor){0.5f, 0.5f};
  if (!glass_fields_check (record, known, phase == GLASS_PHASE_DOWN ? 4 : 2, FALSE, error) ||
      !glass_field_number (record, "time", 0, GLASS_MAX_SCENE_S, &entry.touch.time_s, error) ||
      !glass_field_number (record, "x", -FAR, FAR, &entry.touch.x, error) ||
      !glass_field_number (record, "y", -FAR, FAR, &entry.touch.y, error) ||
      !glass_field_whole (record, "finger", 0, GLASS_MAX_FINGERS - 1, &finger, error) ||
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
         glass_scene_fail (error, "too many touches; expected at most %d", GLASS_MAX_SCENE_TOUCHES);
}

gboolean
glass_parser_read (GlassParser *parser, const GlassRecord *record, GError **error)
{
  parser->scene->n_records++;
  if (g_str_equal (record->kind, "animate"))
    return read_animate (parser, record, error);
  if (g_str_equal (record->kind, "touch"))
    return read_touch (parser, record, error);
  if (g_str_equal (record->kind, "glass"))
    return read_glass (parser, record, error);
  if (g_str_equal (record->kind, "scene"))
    return read_scene (parser, record, error);
  return glass_scene_fail (
      error, "unknown record \"%.60s\"; expected scene, glass, animate or touch", record->kind);
}
