/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "scene/reader.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "scene/parser.h"
#include "scene/strokes.h"

#define MAX_NAMES_SHOWN 8

/* One reading of a scene's text. It goes on past a wrong line, and remembers what that line might
 * have said, so that lines which depend on it are not blamed as well. */
typedef struct {
  GlassParser parser;
  GlassMistakes *mistakes;
  GString *lost_glasses; /* The text of each wrong line that may have made a glass. */
  gboolean has_lost_touch, has_lost_scene;
} Reading;

/* Adds a mistake past the limit. */
static gboolean
is_past_limit (GlassRecord *record, guint count, guint limit, const char *what)
{
  if (count > limit)
    glass_mistakes_add (record->mistakes, record->line, "too many %s; expected at most %u", what,
                        limit);
  return count > limit;
}

/* A mistyped record may have been the kind with the same first letter, or else any kind. */
static void
remember_wrong_line (Reading *reading, const char *kind, const char *start, gsize length)
{
  char initial = kind && strchr ("sgat", *kind) ? *kind : 0;

  reading->has_lost_scene |= !initial || initial == 's';
  reading->has_lost_touch |= !initial || initial == 't';
  if (!initial || initial == 'g')
    g_string_append_printf (reading->lost_glasses, "%.*s scene%u\n",
                            (int) MIN (length, GLASS_MAX_SCENE_LINE_BYTES), start,
                            reading->parser.n_glass_records);
}

/* Returns whether it got to the end. */
static gboolean
read_lines (Reading *reading, GlassRecord *record, const char *text, gsize length)
{
  GlassParser *parser = &reading->parser;
  const GlassScene *scene = parser->scene;

  for (gsize start = 0, end = 0; start < length; start = ++end) {
    while (end < length && text[end] != '\n' && text[end] != '\r')
      end++;
    glass_record_parse (record, text + start, end - start);
    if (record->kind && !record->is_wrong)
      glass_parser_read (parser, record);
    if (record->is_wrong)
      remember_wrong_line (reading, record->kind, text + start, end - start);
    parser->n_glass_records += record->kind && *record->kind == 'g';
    /* A zero byte means UTF-16, or a file that is not text, so every line would be wrong. */
    if (memchr (text + start, 0, end - start) || glass_mistakes_are_full (record->mistakes) ||
        is_past_limit (record, scene->glasses->len, GLASS_MAX_SCENE_GLASSES, "glasses") ||
        is_past_limit (record, scene->edits->len, GLASS_MAX_SCENE_KEYFRAMES, "animated values") ||
        is_past_limit (record, parser->touches->len, GLASS_MAX_SCENE_TOUCHES, "touches"))
      return FALSE;
    if (end + 1 < length && text[end] == '\r' && text[end + 1] == '\n')
      end++;
  }
  return TRUE;
}

/* Whether a wrong line that may have made a glass has this name as a word. */
static gboolean
may_be_lost (const Reading *reading, const char *name)
{
  const char *text = reading->lost_glasses->str;

  for (const char *at = text; (at = strstr (at, name)); at++)
    if ((at == text || !g_ascii_isalnum (at[-1])) && !g_ascii_isalnum (at[strlen (name)]))
      return TRUE;
  return FALSE;
}

static void
check_name (Reading *reading, const char *name, guint line)
{
  const GlassScene *scene = reading->parser.scene;
  g_autoptr (GString) names = g_string_new (NULL);

  if (glass_child_number (name) >= 0 || (*name && may_be_lost (reading, name)))
    return;
  for (guint i = 0; i < MIN (scene->glasses->len, MAX_NAMES_SHOWN); i++)
    if (glass_scene_glass (scene, i)->line)
      g_string_append_printf (names, "%s%.60s", names->len ? ", " : ": ",
                              glass_scene_glass (scene, i)->name);
  glass_mistakes_add (reading->mistakes, line,
                      "unknown glass \"%.60s\"; expected the name of a glass record%s%s", name,
                      names->str, scene->glasses->len > MAX_NAMES_SHOWN ? ", ..." : "");
}

static const char *
inside_of (gpointer scene, const char *name)
{
  const char *inside = glass_scene_find (scene, name)->settings.inside;

  return glass_scene_find (scene, inside) ? inside : NULL;
}

static void
check_names (Reading *reading)
{
  const GlassScene *scene = reading->parser.scene;
  gboolean has_circle = FALSE; /* Each glass in a circle would be the same mistake again. */

  for (guint i = 0; i < scene->glasses->len; i++) {
    const GlassSceneGlass *glass = glass_scene_glass (scene, i);
    const char *inside = glass->settings.inside;

    if (!glass->line)
      check_name (reading, glass->name, glass->first_line);
    if (inside && !glass_scene_find (scene, inside))
      check_name (reading, inside, glass->line);
    has_circle =
        has_circle || !glass_mistakes_check_nesting (reading->mistakes, glass->line, glass->name,
                                                     inside_of, reading->parser.scene);
  }
}

/* What depends on several lines. */
static void
check_whole (Reading *reading)
{
  GlassParser *parser = &reading->parser;

  if (!parser->fingers)
    check_names (reading);
  if (!parser->fingers && parser->anchor_line && parser->scene->width == 0 &&
      !reading->has_lost_scene)
    glass_mistakes_add (reading->mistakes, parser->anchor_line,
                        "anchor does nothing in a scene with no size; expected a scene record with "
                        "a width and a height");
  if (!reading->has_lost_touch)
    glass_strokes_resolve (parser->touches, parser->fingers, parser->scene->touches,
                           reading->mistakes);
}

/* `parser` says how to read: it has the folder, and so on. */
static GlassScene *
parse (GlassParser parser, const char *text, gsize length, const char *path, guint first_line,
       GError **error)
{
  g_autoptr (GlassScene) scene = parser.scene = glass_scene_new ();
  G_GNUC_UNUSED g_autoptr (GArray) touches = parser.touches =
      g_array_new (FALSE, FALSE, sizeof (GlassSceneTouch));
  g_autoptr (GArray) mistakes = glass_mistakes_new (), warnings = glass_mistakes_new ();
  g_autoptr (GString) lost_glasses = g_string_new (NULL);
  g_autoptr (GStringChunk) strings = g_string_chunk_new (512);
  Reading reading = {parser, mistakes, lost_glasses};
  GlassRecord record;

  /* Its keys are too large to clear for each command. */
  record.mistakes = mistakes;
  record.warnings = warnings;
  record.strings = strings;
  record.line = first_line - 1;
  if (read_lines (&reading, &record, text, length))
    check_whole (&reading);
  if (!glass_mistakes_are_none (mistakes, path, error))
    return NULL;
  glass_scene_sort (scene);
  scene->warnings = glass_mistakes_list (warnings, path);
  return g_steal_pointer (&scene);
}

GlassScene *
glass_scene_parse (const char *text, gsize length, const char *path, gboolean load_images,
                   GError **error)
{
  g_autofree char *whole_path = g_canonicalize_filename (path, NULL);
  g_autofree char *folder = g_path_get_dirname (whole_path);

  return parse ((GlassParser){.folder = folder, .loads_images = load_images}, text, length, path, 1,
                error);
}

GlassScene *
glass_scene_parse_commands (const char *text, gsize length, const char *origin, guint first_line,
                            const GlassSceneTouch *fingers, GError **error)
{
  if (length > GLASS_MAX_COMMAND_BYTES) {
    glass_scene_fail (error, "%s: the text is too long; expected at most %d MiB", origin,
                      GLASS_MAX_COMMAND_BYTES >> 20);
    return NULL;
  }
  return parse ((GlassParser){.fingers = fingers, .loads_images = TRUE}, text, length, origin,
                first_line, error);
}

/* Not g_file_get_contents (), which would read all of a film that was named by mistake. Returns
 * errno, or 0. */
static int
read_file (const char *path, GString *text)
{
  FILE *file = g_fopen (path, "rb");
  char block[1 << 14];

  if (!file)
    return errno;
  while (!feof (file) && !ferror (file) && text->len <= GLASS_MAX_SCENE_BYTES)
    g_string_append_len (text, block, fread (block, 1, sizeof block, file));

  int failure = ferror (file) ? errno : 0;

  fclose (file);
  return failure;
}

GlassScene *
glass_scene_load (const char *path, gboolean load_images, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *shown = g_filename_display_name (path);
  int failure = read_file (path, text);

  if (failure)
    g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (failure),
                 "%s: cannot read the scene file: %s", shown, g_strerror (failure));
  else if (text->len > GLASS_MAX_SCENE_BYTES)
    glass_scene_fail (error, "%s: the scene file is too large; expected at most %d MiB", shown,
                      GLASS_MAX_SCENE_BYTES >> 20);
  else
    return glass_scene_parse (text->str, text->len, path, load_images, error);
  return NULL;
}
