#include "motion/scene.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <math.h>

#include "motion/fields.h"
#include "motion/strokes.h"

#define FAR GLASS_MAX_COORDINATE_PX
#define UNKNOWN G_MAXUINT
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Authored: a morph. */
static const GlassSpring usual_spring = {380, 0.82f};

static const char *const eases[] = {"step", "linear", "smooth", "spring", NULL};
static const char *const anchors[] = {"top-left",     "top",   "top-right",   "left",
                                      "center",       "right", "bottom-left", "bottom",
                                      "bottom-right", NULL};

/* A glass may be named before the line that makes it. */
typedef struct {
  guint id; /* What cues hold until all glasses are known. */
  guint first_line, index;
} Mention;

typedef struct {
  GlassScene *scene;
  char *folder;
  GlassImageCheck check;
  GHashTable *checked;  /* Images. */
  GHashTable *mentions; /* From a name to its Mention. */
  GArray *touches;      /* As written. */
  guint line, scene_line;
} Parser;

static void
clear_glass (gpointer data)
{
  GlassSceneGlass *glass = data;

  g_free (glass->name);
  glass_settings_clear (&glass->settings);
}

static void
clear_cue (gpointer data)
{
  GlassCue *cue = data;

  for (int i = 0; i < glass_property_count_texts (cue->property); i++)
    g_clear_pointer (&cue->texts[i], g_ref_string_release);
  g_free (cue->texts);
}

void
glass_scene_free (GlassScene *scene)
{
  g_array_unref (scene->glasses);
  g_array_unref (scene->cues);
  g_clear_pointer (&scene->touches, g_array_unref);
  g_free (scene);
}

static Mention *
mention (Parser *parser, const char *name, GError **error)
{
  Mention *found = g_hash_table_lookup (parser->mentions, name);
  guint count = g_hash_table_size (parser->mentions);

  if (found)
    return found;
  if (count == GLASS_MAX_SCENE_GLASSES) {
    glass_scene_fail (error, "too many glasses; expected at most %d", GLASS_MAX_SCENE_GLASSES);
    return NULL;
  }
  found = g_memdup2 (&(Mention){count, parser->line, UNKNOWN}, sizeof *found);
  g_hash_table_insert (parser->mentions, g_strdup (name), found);
  return found;
}

static gboolean
check_image (Parser *parser, const char *path, GError **error)
{
  if (!path || !parser->check || !g_hash_table_add (parser->checked, g_strdup (path)))
    return TRUE;
  return parser->check (path, error);
}

/* `given` has `rectangle` as its four parts. Those are read after it, whatever the fields' order.
 */
static gboolean
read_properties (Parser *parser, const GlassRecord *record, GlassSettings *settings, guint64 *given,
                 GError **error)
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
read_anchor (const GlassRecord *record, GlassAnchor *anchor, GError **error)
{
  int index = -1;

  if (!glass_field_word (record, "anchor", anchors, &index, error))
    return FALSE;
  if (index >= 0) {
    div_t place = div (index, 3);

    *anchor = (GlassAnchor){place.rem / 2.0f, place.quot / 2.0f};
  }
  return TRUE;
}

static gboolean
read_scene (Parser *parser, const GlassRecord *record, GError **error)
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
read_glass (Parser *parser, const GlassRecord *record, GError **error)
{
  static const char *const known[] = {"name", "anchor", NULL};
  GArray *glasses = parser->scene->glasses;
  g_autofree char *unnamed = g_strdup_printf ("scene%u", glasses->len);
  const char *name = unnamed;
  Mention *named;

  if (!glass_fields_check (record, known, 0, TRUE, error) ||
      !glass_field_text (record, "name", &name, error) || !(named = mention (parser, name, error)))
    return FALSE;
  if (named->index != UNKNOWN)
    return glass_scene_fail (error, "line %u has a glass \"%.60s\" already; expected a new name",
                             glass_scene_glass (parser->scene, named->index)->line, name);

  named->index = glasses->len;
  g_array_set_size (glasses, glasses->len + 1);

  GlassSceneGlass *glass = glass_scene_glass (parser->scene, named->index);

  *glass = (GlassSceneGlass){g_strdup (name), parser->line, .anchor = {0.5f, 0.5f}, .parent = -1};
  glass_settings_init (&glass->settings);
  return read_anchor (record, &glass->anchor, error) &&
         read_properties (parser, record, &glass->settings, &glass->given, error);
}

static gboolean
read_pace (const GlassRecord *record, GlassPace *pace, GError **error)
{
  gboolean has_spring =
      glass_record_find (record, "stiffness") || glass_record_find (record, "damping");
  int ease = has_spring ? GLASS_EASE_SPRING : GLASS_EASE_SMOOTH;
  double stiffness = usual_spring.stiffness, damping = usual_spring.damping, duration_s = -1;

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
  *pace = (GlassPace){ease, {stiffness, damping}, duration_s};
  return TRUE;
}

static gboolean
add_cues (Parser *parser, GlassCue cue, GlassSettings *settings, guint64 given, GError **error)
{
  if (!given)
    return glass_scene_fail (error, "animate changes nothing; expected a property, as in tint=80");
  if (given & GLASS_PROPERTY_BIT (GLASS_PROPERTY_INSIDE))
    return glass_scene_fail (error, "inside cannot be animated; expected it on the glass record");

  /* Backwards, so that a radius can go by the size that the same record gives. */
  for (cue.property = GLASS_PROPERTY_END; --cue.property >= GLASS_PROPERTY_ROLE;) {
    int n_texts = glass_property_count_texts (cue.property);

    if (!(given & GLASS_PROPERTY_BIT (cue.property)))
      continue;
    cue.number = n_texts ? 0 : glass_property_number (cue.property, settings);
    cue.texts = n_texts ? g_new (char *, n_texts) : NULL;
    for (int i = 0; i < n_texts; i++)
      cue.texts[i] = g_steal_pointer (&glass_property_texts (cue.property, settings)[i]);
    g_array_append_val (parser->scene->cues, cue);
  }
  return parser->scene->cues->len <= GLASS_MAX_SCENE_CUES ||
         glass_scene_fail (error, "too many animated values; expected at most %d",
                           GLASS_MAX_SCENE_CUES);
}

static gboolean
read_animate (Parser *parser, const GlassRecord *record, GError **error)
{
  static const char *const known[] = {"glass",     "time",    "duration", "ease",
                                      "stiffness", "damping", "anchor",   NULL};
  GlassCue cue = {.line = parser->line, .anchor = {NAN, NAN}};
  const char *name = NULL;
  const Mention *named;
  GlassSettings settings;
  guint64 given = 0;

  if (!glass_fields_check (record, known, 2, TRUE, error) ||
      !glass_field_text (record, "glass", &name, error) ||
      !(named = mention (parser, name, error)) ||
      !glass_field_number (record, "time", 0, GLASS_MAX_SCENE_S, &cue.time_s, error) ||
      !read_pace (record, &cue.pace, error) || !read_anchor (record, &cue.anchor, error))
    return FALSE;
  cue.glass = named->id;
  glass_settings_init (&settings);

  gboolean good = read_properties (parser, record, &settings, &given, error) &&
                  add_cues (parser, cue, &settings, given, error);

  glass_settings_clear (&settings);
  return good;
}

static gboolean
read_touch (Parser *parser, const GlassRecord *record, GError **error)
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
      !read_anchor (record, &entry.anchor, error) || !read_pace (record, &entry.glide, error))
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

static gboolean
read_line (Parser *parser, const char *start, gsize length, GStringChunk *strings, GError **error)
{
  GlassRecord record;

  if (length > GLASS_MAX_SCENE_LINE_BYTES)
    return glass_scene_fail (error, "the line is too long; expected at most %d bytes",
                             GLASS_MAX_SCENE_LINE_BYTES);
  if (!g_utf8_validate_len (start, length, NULL))
    return glass_scene_fail (error, "the text is in another encoding; expected UTF-8");
  /* On any line, as files may have been joined. */
  if (length >= strlen (BYTE_ORDER_MARK) &&
      memcmp (start, BYTE_ORDER_MARK, strlen (BYTE_ORDER_MARK)) == 0) {
    start += strlen (BYTE_ORDER_MARK);
    length -= strlen (BYTE_ORDER_MARK);
  }
  g_string_chunk_clear (strings);
  if (!glass_record_parse (&record, g_string_chunk_insert_len (strings, start, length), strings,
                           error))
    return FALSE;

  if (!record.kind)
    return TRUE;
  parser->scene->n_records++;
  if (g_str_equal (record.kind, "animate"))
    return read_animate (parser, &record, error);
  if (g_str_equal (record.kind, "touch"))
    return read_touch (parser, &record, error);
  if (g_str_equal (record.kind, "glass"))
    return read_glass (parser, &record, error);
  if (g_str_equal (record.kind, "scene"))
    return read_scene (parser, &record, error);
  return glass_scene_fail (
      error, "unknown record \"%.60s\"; expected scene, glass, animate or touch", record.kind);
}

static gboolean
read_lines (Parser *parser, const char *text, gsize length, GError **error)
{
  g_autoptr (GStringChunk) strings = g_string_chunk_new (512);

  for (gsize start = 0, end = 0; start < length; start = ++end) {
    while (end < length && text[end] != '\n' && text[end] != '\r')
      end++;
    parser->line++;
    if (end > start && !read_line (parser, text + start, end - start, strings, error))
      return FALSE;
    if (end + 1 < length && text[end] == '\r' && text[end + 1] == '\n')
      end++;
  }
  return TRUE;
}

static gboolean
refuse_name (Parser *parser, const char *name, GError **error)
{
  GArray *glasses = parser->scene->glasses;
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < MIN (glasses->len, 8); i++)
    g_string_append_printf (names, "%s%.60s", i ? ", " : ": ",
                            glass_scene_glass (parser->scene, i)->name);
  return glass_scene_fail (error,
                           "unknown glass \"%.60s\"; expected the name of a glass record%s%s", name,
                           names->str, glasses->len > 8 ? ", ..." : "");
}

static gboolean
link_parents (Parser *parser, GError **error)
{
  GlassScene *scene = parser->scene;

  for (guint i = 0; i < scene->glasses->len; i++) {
    GlassSceneGlass *glass = glass_scene_glass (scene, i);
    const char *inside = glass->settings.inside;
    const Mention *parent = inside ? g_hash_table_lookup (parser->mentions, inside) : NULL;

    parser->line = glass->line;
    if (parent)
      glass->parent = parent->index;
    else if (inside && glass_child_number (inside) < 0)
      return refuse_name (parser, inside, error);
  }
  for (guint i = 0; i < scene->glasses->len; i++) {
    const GlassSceneGlass *glass = glass_scene_glass (scene, i);

    parser->line = glass->line;
    for (int depth = 0; glass->parent >= 0; glass = glass_scene_glass (scene, glass->parent))
      if (++depth > GLASS_MAX_NESTING)
        return glass_scene_fail (error,
                                 "inside leads in a circle or too deep; expected at most %d "
                                 "glasses around this one",
                                 GLASS_MAX_NESTING);
  }
  return TRUE;
}

/* At one instant a step comes first, so that it can say where another move starts from. */
static int
by_start (gconstpointer first, gconstpointer second)
{
  const GlassCue *a = first, *b = second;

  if (a->time_s != b->time_s)
    return a->time_s < b->time_s ? -1 : 1;
  return (a->pace.ease != GLASS_EASE_STEP) - (b->pace.ease != GLASS_EASE_STEP);
}

static gboolean
link_cues (Parser *parser, GError **error)
{
  g_autofree guint *index_of_id = g_new (guint, GLASS_MAX_SCENE_GLASSES);
  const char *name, *unknown = NULL;
  const Mention *named;
  GHashTableIter iter;

  g_hash_table_iter_init (&iter, parser->mentions);
  while (g_hash_table_iter_next (&iter, (gpointer *) &name, (gpointer *) &named)) {
    index_of_id[named->id] = named->index;
    if (named->index == UNKNOWN && (!unknown || named->first_line < parser->line)) {
      unknown = name;
      parser->line = named->first_line;
    }
  }
  if (unknown)
    return refuse_name (parser, unknown, error);

  for (guint i = 0; i < parser->scene->cues->len; i++) {
    GlassCue *cue = &g_array_index (parser->scene->cues, GlassCue, i);
    GlassSceneGlass *glass = glass_scene_glass (parser->scene, index_of_id[cue->glass]);

    cue->glass = index_of_id[cue->glass];
    cue->anchor = isnan (cue->anchor.x) ? glass->anchor : cue->anchor;
    glass->given |= GLASS_PROPERTY_BIT (cue->property);
  }
  g_array_sort (parser->scene->cues, by_start);
  return TRUE;
}

GlassScene *
glass_scene_parse (const char *text, gsize length, const char *path, GlassImageCheck check,
                   GError **error)
{
  g_autoptr (GlassScene) scene = g_new0 (GlassScene, 1);
  g_autofree char *whole_path = g_canonicalize_filename (path, NULL);
  g_autofree char *folder = g_path_get_dirname (whole_path);
  g_autoptr (GHashTable) checked = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) mentions = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GArray) touches = g_array_new (FALSE, FALSE, sizeof (GlassSceneTouch));
  Parser parser = {scene, folder, check, checked, mentions, touches};

  scene->glasses = g_array_new (FALSE, TRUE, sizeof (GlassSceneGlass));
  scene->cues = g_array_new (FALSE, FALSE, sizeof (GlassCue));
  g_array_set_clear_func (scene->glasses, clear_glass);
  g_array_set_clear_func (scene->cues, clear_cue);

  if (read_lines (&parser, text, length, error) && link_cues (&parser, error) &&
      link_parents (&parser, error) &&
      (scene->touches = glass_strokes_resolve (touches, &parser.line, error)))
    return g_steal_pointer (&scene);

  g_autofree char *shown = g_filename_display_name (path);

  g_prefix_error (error, "%s:%u: ", shown, parser.line);
  return NULL;
}

GlassScene *
glass_scene_load (const char *path, GlassImageCheck check, GError **error)
{
  /* Not g_file_get_contents (), which would read all of a film that was named by mistake. Only the
   * pages that are filled take up memory. */
  g_autofree char *text = g_malloc (GLASS_MAX_SCENE_BYTES + 1);
  g_autofree char *shown = g_filename_display_name (path);
  FILE *file = g_fopen (path, "rb");
  gsize length = file ? fread (text, 1, GLASS_MAX_SCENE_BYTES + 1, file) : 0;
  int failure = !file || ferror (file) ? errno : 0;

  if (file)
    fclose (file);
  if (failure)
    g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (failure),
                 "%s: cannot read the scene file: %s", shown, g_strerror (failure));
  else if (length > GLASS_MAX_SCENE_BYTES)
    glass_scene_fail (error, "%s: the scene file is too large; expected at most %d MiB", shown,
                      GLASS_MAX_SCENE_BYTES >> 20);
  else
    return glass_scene_parse (text, length, path, check, error);
  return NULL;
}
