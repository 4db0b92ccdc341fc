/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "scene/scene.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <math.h>

#include "scene/parser.h"
#include "scene/strokes.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static void
clear_glass (gpointer data)
{
  GlassSceneGlass *glass = data;

  g_free (glass->name);
  glass_settings_clear (&glass->settings);
}

static void
clear_keyframe (gpointer data)
{
  GlassKeyframe *keyframe = data;

  glass_property_release (keyframe->property, keyframe->refs);
  g_free (keyframe->refs);
}

static void
clear_scene (gpointer data)
{
  GlassScene *scene = data;

  g_hash_table_unref (scene->indices);
  g_array_unref (scene->glasses);
  g_array_unref (scene->keyframes);
  g_clear_pointer (&scene->touches, g_array_unref);
}

void
glass_scene_unref (GlassScene *scene)
{
  g_atomic_rc_box_release_full (scene, clear_scene);
}

GlassSceneGlass *
glass_scene_find (const GlassScene *scene, const char *name)
{
  gpointer index;

  if (!name || !g_hash_table_lookup_extended (scene->indices, name, NULL, &index))
    return NULL;
  return glass_scene_glass (scene, GPOINTER_TO_UINT (index));
}

static gboolean
read_line (GlassParser *parser, const char *start, gsize length, GStringChunk *strings,
           GError **error)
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

  return !record.kind || glass_parser_read (parser, &record, error);
}

static gboolean
read_lines (GlassParser *parser, const char *text, gsize length, GError **error)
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
refuse_name (GlassParser *parser, const char *name, GError **error)
{
  GArray *glasses = parser->scene->glasses;
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < MIN (glasses->len, 8); i++)
    if (glass_scene_glass (parser->scene, i)->line)
      g_string_append_printf (names, "%s%.60s", names->len ? ", " : ": ",
                              glass_scene_glass (parser->scene, i)->name);
  return glass_scene_fail (error,
                           "unknown glass \"%.60s\"; expected the name of a glass record%s%s", name,
                           names->str, glasses->len > 8 ? ", ..." : "");
}

static gboolean
check_names (GlassParser *parser, GError **error)
{
  const GlassScene *scene = parser->scene;

  for (guint i = 0; i < scene->glasses->len; i++) {
    const GlassSceneGlass *glass = glass_scene_glass (scene, i);
    const char *inside = glass->settings.inside;

    parser->line = glass->line ? glass->line : glass->first_line;
    if (!glass->line && glass_child_number (glass->name) < 0)
      return refuse_name (parser, glass->name, error);
    if (inside && !glass_scene_find (scene, inside) && glass_child_number (inside) < 0)
      return refuse_name (parser, inside, error);
    for (int depth = 0; (glass = glass_scene_find (scene, glass->settings.inside));)
      if (++depth > GLASS_MAX_NESTING)
        return glass_scene_fail (error,
                                 "inside leads in a circle or too deep; expected at most %d "
                                 "glasses around this one",
                                 GLASS_MAX_NESTING);
  }
  return TRUE;
}

/* At one instant a step comes first, so that it can say where another tween starts from. */
static int
by_start (gconstpointer first, gconstpointer second)
{
  const GlassKeyframe *a = first, *b = second;

  if (a->time_s != b->time_s)
    return a->time_s < b->time_s ? -1 : 1;
  return (a->easing.ease != GLASS_EASE_STEP) - (b->easing.ease != GLASS_EASE_STEP);
}

static gboolean
check_anchors (GlassParser *parser, GError **error)
{
  if (!parser->anchor_line || parser->scene->width > 0)
    return TRUE;
  parser->line = parser->anchor_line;
  return glass_scene_fail (error, "anchor does nothing in a scene with no size; expected a scene "
                                  "record with a width and a height");
}

GlassScene *
glass_scene_parse (const char *text, gsize length, const char *path, gboolean load_images,
                   GError **error)
{
  GlassScene *scene = g_atomic_rc_box_new0 (GlassScene);
  g_autofree char *whole_path = g_canonicalize_filename (path, NULL);
  g_autofree char *folder = g_path_get_dirname (whole_path);
  g_autoptr (GHashTable) images =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) glass_asset_release);
  g_autoptr (GArray) touches = g_array_new (FALSE, FALSE, sizeof (GlassSceneTouch));
  GlassParser parser = {scene, folder, load_images ? images : NULL, touches};

  scene->indices = g_hash_table_new (g_str_hash, g_str_equal);
  scene->glasses = g_array_new (FALSE, TRUE, sizeof (GlassSceneGlass));
  scene->keyframes = g_array_new (FALSE, FALSE, sizeof (GlassKeyframe));
  g_array_set_clear_func (scene->glasses, clear_glass);
  g_array_set_clear_func (scene->keyframes, clear_keyframe);

  if (read_lines (&parser, text, length, error) && check_names (&parser, error) &&
      check_anchors (&parser, error) &&
      (scene->touches = glass_strokes_resolve (touches, &parser.line, error))) {
    g_array_sort (scene->keyframes, by_start);
    return scene;
  }

  g_autofree char *shown = g_filename_display_name (path);

  g_prefix_error (error, "%s:%u: ", shown, parser.line);
  glass_scene_unref (scene);
  return NULL;
}

GlassScene *
glass_scene_load (const char *path, GError **error)
{
  /* Not g_file_get_contents (), which would read all of a film that was named by mistake. Only the
   * pages that are filled take up memory. */
  char *text = g_malloc (GLASS_MAX_SCENE_BYTES + 1);
  g_autofree char *shown = g_filename_display_name (path);
  FILE *file = g_fopen (path, "rb");
  gsize length = file ? fread (text, 1, GLASS_MAX_SCENE_BYTES + 1, file) : 0;
  int failure = !file || ferror (file) ? errno : 0;
  GlassScene *scene = NULL;

  if (file)
    fclose (file);
  if (failure)
    g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (failure),
                 "%s: cannot read the scene file: %s", shown, g_strerror (failure));
  else if (length > GLASS_MAX_SCENE_BYTES)
    glass_scene_fail (error, "%s: the scene file is too large; expected at most %d MiB", shown,
                      GLASS_MAX_SCENE_BYTES >> 20);
  else
    scene = glass_scene_parse (text, length, path, TRUE, error);
  g_free (text);
  return scene;
}
