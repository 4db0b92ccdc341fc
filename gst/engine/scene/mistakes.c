/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "scene/mistakes.h"

#include "model/bounds.h"

typedef struct {
  guint line;
  char *message;
} Mistake;

/* One line of UTF-8, though a quotation may hold line ends or be cut within a character. */
G_GNUC_PRINTF (1, 0)
static char *
format_message (const char *format, va_list arguments)
{
  g_autofree char *message = g_strdup_vprintf (format, arguments);

  return g_strchomp (g_strdelimit (g_utf8_make_valid (message, -1), "\r\n", ' '));
}

gboolean
glass_scene_fail (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);

  g_autofree char *message = format_message (format, arguments);

  va_end (arguments);
  g_set_error_literal (error, GLASS_SCENE_ERROR, 0, message);
  return FALSE;
}

static void
clear_mistake (gpointer data)
{
  g_free (((Mistake *) data)->message);
}

GlassMistakes *
glass_mistakes_new (void)
{
  GArray *mistakes = g_array_new (FALSE, FALSE, sizeof (Mistake));

  g_array_set_clear_func (mistakes, clear_mistake);
  return mistakes;
}

gboolean
glass_mistakes_are_full (const GlassMistakes *mistakes)
{
  return mistakes->len > GLASS_MAX_SCENE_MISTAKES;
}

void
glass_mistakes_add_valist (GlassMistakes *mistakes, guint line, const char *format,
                           va_list arguments)
{
  if (!glass_mistakes_are_full (mistakes))
    g_array_append_vals (mistakes, &(Mistake){line, format_message (format, arguments)}, 1);
}

void
glass_mistakes_add (GlassMistakes *mistakes, guint line, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  glass_mistakes_add_valist (mistakes, line, format, arguments);
  va_end (arguments);
}

gboolean
glass_mistakes_check_nesting (GlassMistakes *mistakes, guint line, const char *name,
                              GlassInsideFunc inside_of, gpointer data)
{
  for (int depth = 0; depth <= GLASS_MAX_NESTING; depth++)
    if (!(name = inside_of (data, name)))
      return TRUE;
  glass_mistakes_add (
      mistakes, line,
      "inside leads in a circle or too deep; expected at most %d glasses around this one",
      GLASS_MAX_NESTING);
  return FALSE;
}

static int
by_line (gconstpointer first, gconstpointer second)
{
  const Mistake *a = first, *b = second;

  return (a->line > b->line) - (a->line < b->line);
}

char *
glass_mistakes_list (GlassMistakes *mistakes, const char *path)
{
  g_autofree char *shown = g_filename_display_name (path);
  GString *list = g_string_new (NULL);

  g_array_sort (mistakes, by_line);
  for (guint i = 0; i < mistakes->len; i++) {
    const Mistake *mistake = &g_array_index (mistakes, Mistake, i);

    g_string_append_printf (list, "%s%s:%u: ", i > 0 ? "\n" : "", shown, mistake->line);
    if (i < GLASS_MAX_SCENE_MISTAKES)
      g_string_append (list, mistake->message);
    else
      g_string_append_printf (list, "there is more; the list ends after %u", i);
  }
  return g_string_free (list, list->len == 0);
}

gboolean
glass_mistakes_are_none (GlassMistakes *mistakes, const char *path, GError **error)
{
  g_autofree char *list = glass_mistakes_list (mistakes, path);

  if (list)
    g_set_error_literal (error, GLASS_SCENE_ERROR, 0, list);
  return !list;
}
