/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Where the words of a label lie. */
#include "content/label.h"
#include "content/typesetter.h"

/* In units. Of a range that is on several lines, it is the part on the first. */
static GlassRect
locate (const GlassLines *lines, GlassAlign align, int from, int to)
{
  for (guint i = 0; i < lines->lines->len; i++) {
    const GlassLine *line = glass_lines_at (lines, i);
    float x = glass_line_start (lines, line, align), left = INFINITY, right = -INFINITY;

    for (GSList *link = line->line->runs; link; link = link->next) {
      const PangoLayoutRun *run = link->data;

      for (int g = 0; g < run->glyphs->num_glyphs; g++) {
        int index = run->item->offset + run->glyphs->log_clusters[g];
        float width = pango_units_to_double (run->glyphs->glyphs[g].geometry.width);

        if (index >= from && index < to) {
          left = MIN (left, x);
          right = MAX (right, x + width);
        }
        x += width;
      }
    }
    if (right > left)
      return (GlassRect){left, line->top, right - left, line->bottom - line->top};
  }
  return (GlassRect){0};
}

static GlassRect
in_px (GlassRect rect, float zoom)
{
  return (GlassRect){rect.x * zoom, rect.y * zoom, rect.width * zoom, rect.height * zoom};
}

GlassRect
glass_label_locate (const GlassContentRequest *request, guint from, guint to)
{
  float zoom;
  GlassRect rect =
      locate (&glass_typesetter_lock (request, &zoom)->lines, request->align, from, to);

  glass_typesetter_unlock ();
  return in_px (rect, zoom);
}

int
glass_label_list_words (const GlassContentRequest *request, GlassLabelWord words[GLASS_MAX_WORDS])
{
  float zoom;
  const GlassLines *lines = &glass_typesetter_lock (request, &zoom)->lines;
  int n_breaks, n_words = 0;
  const PangoLogAttr *breaks = pango_layout_get_log_attrs_readonly (lines->layout, &n_breaks);
  const char *text = pango_layout_get_text (lines->layout), *from = text, *to = text, *c = text;
  guint hash = 0;

  for (int i = 1; i < n_breaks && n_words <= GLASS_MAX_WORDS; i++) {
    gunichar letter = g_utf8_get_char (c);

    c = g_utf8_next_char (c);
    to = g_unichar_isspace (letter) ? to : c;
    if (g_unichar_isgraph (letter) && !g_unichar_ispunct (letter))
      hash = 33 * hash + letter;
    if (!breaks[i].is_line_break && *c)
      continue;

    GlassRect rect = locate (lines, request->align, from - text, to - text);

    if (rect.width > 0 && n_words++ < GLASS_MAX_WORDS)
      words[n_words - 1] = (GlassLabelWord){in_px (rect, zoom), hash};
    from = c;
    hash = 0;
  }
  glass_typesetter_unlock ();
  return n_words <= GLASS_MAX_WORDS ? n_words : 0;
}

guint8 *
glass_label_find_breaks (const char *text)
{
  gsize length = strlen (text);
  g_autofree PangoLogAttr *attributes = g_new0 (PangoLogAttr, length + 1);
  guint8 *breaks = g_malloc0 (length + 1);
  const char *c = text;

  pango_get_log_attrs (text, length, -1, NULL, attributes, g_utf8_strlen (text, -1) + 1);
  for (int i = 0; *c; i++, c = g_utf8_next_char (c))
    breaks[c - text] = attributes[i].is_line_break;
  return breaks;
}
