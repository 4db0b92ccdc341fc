/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "content/lines.h"

/* Inter's metrics, which centre its capitals. Every face gets them, because those of fallback fonts
 * can be twice as large. A line grows only where its glyphs need it. */
#define ASCENT (0.969f * GLASS_UNITS_PER_EM)
#define DESCENT (0.241f * GLASS_UNITS_PER_EM)

/* Authored. */
#define SHRINK_STEP 0.93f
#define MIN_SHRINK 0.55f
#define MIN_SHRINK_FOR_A_WORD 0.35f
#define MAX_CHARS_PER_EM 6
#define MAX_BALANCED_LINES 6
#define BALANCE_PRECISION GLASS_UNITS_PER_EM

/* Stacks the layout's lines while they fit in `max_height`, and at least one. Returns whether that
 * was all of them. */
static gboolean
stack (GlassLines *lines, float max_height)
{
  g_array_set_size (lines->lines, 0);
  lines->width = lines->height = lines->overhang = 0;
  for (GSList *link = pango_layout_get_lines_readonly (lines->layout); link; link = link->next) {
    PangoRectangle ink, logical;

    pango_layout_line_get_extents (link->data, &ink, &logical);

    GlassLine line = {link->data, pango_units_to_double (logical.width), lines->height,
                      lines->height + fmaxf (ASCENT, pango_units_to_double (-ink.y))};

    line.bottom = line.baseline + fmaxf (DESCENT, pango_units_to_double (ink.y + ink.height));
    if (line.bottom > max_height && lines->lines->len > 0)
      return FALSE;
    g_array_append_val (lines->lines, line);
    lines->width = MAX (lines->width, line.width);
    lines->height = line.bottom;
    lines->overhang = fmaxf (
        lines->overhang, pango_units_to_double (MAX (-ink.x, ink.x + ink.width - logical.width)));
  }
  return lines->height <= max_height;
}

static void
wrap_at (GlassLines *lines, float width)
{
  pango_layout_set_width (lines->layout, ceilf (MIN (width, 1e6f) * PANGO_SCALE));
}

/* Finds the narrowest width that needs no more lines, so that the last is not left with one word.
 */
static void
balance (GlassLines *lines, float widest_word)
{
  int n_lines = pango_layout_get_line_count (lines->layout);
  float enough = lines->width + 1, too_little = MAX (widest_word + 1, enough / 2);

  if (n_lines > MAX_BALANCED_LINES || !pango_layout_is_wrapped (lines->layout))
    return;
  while (enough - too_little > BALANCE_PRECISION) {
    float width = (enough + too_little) / 2;

    wrap_at (lines, width);
    *(pango_layout_get_line_count (lines->layout) > n_lines ? &too_little : &enough) = width;
  }
  wrap_at (lines, enough);
  stack (lines, INFINITY);
}

/* Ends the last of the stacked lines with an ellipsis. */
static void
ellipsize (GlassLines *lines, float max_height)
{
  g_autoptr (PangoLayoutIter) iter = pango_layout_get_iter (lines->layout);
  int top, bottom;

  for (guint i = 1; i < lines->lines->len; i++)
    pango_layout_iter_next_line (iter);
  pango_layout_iter_get_line_yrange (iter, &top, &bottom);
  pango_layout_set_height (lines->layout, bottom + (bottom - top) / 4);
  pango_layout_set_ellipsize (lines->layout, PANGO_ELLIPSIZE_END);
  stack (lines, max_height);
}

/* Pango's time grows with the square of a paragraph's lines, so text that could never show is cut
 * off first. Enough is left to overflow, and so to end in an ellipsis. */
static void
drop_excess (GlassLines *lines, float width, float height)
{
  double columns = ceilf (width / (MIN_SHRINK_FOR_A_WORD * GLASS_UNITS_PER_EM)) + 1;
  double rows = ceilf (height / (MIN_SHRINK * (ASCENT + DESCENT))) + 1;
  double max_chars = MAX_CHARS_PER_EM * columns * rows;

  if (max_chars < pango_layout_get_character_count (lines->layout)) {
    g_autofree char *start = g_utf8_substring (pango_layout_get_text (lines->layout), 0, max_chars);

    pango_layout_set_text (lines->layout, start, -1);
  }
}

static void
fit (GlassLines *lines, float width, float height)
{
  drop_excess (lines, width, height);
  wrap_at (lines, 1);
  stack (lines, INFINITY);

  float widest_word = lines->width;

  lines->shrink = MIN (width / MAX (widest_word, 1), 1);
  if (lines->shrink < MIN_SHRINK_FOR_A_WORD) {
    lines->shrink = MIN_SHRINK;
    pango_layout_set_wrap (lines->layout, PANGO_WRAP_WORD_CHAR);
  }
  for (;; lines->shrink *= SHRINK_STEP) {
    wrap_at (lines, width / lines->shrink);
    if (stack (lines, height / lines->shrink)) {
      balance (lines, widest_word);
      return;
    }
    if (lines->shrink * SHRINK_STEP < MIN_SHRINK)
      break;
  }
  lines->shrink = MIN (lines->shrink, height / lines->height);
  wrap_at (lines, width / lines->shrink);
  ellipsize (lines, height / lines->shrink);
}

void
glass_lines_init (GlassLines *lines, PangoLayout *layout, float width, float height)
{
  *lines = (GlassLines){layout, g_array_new (FALSE, FALSE, sizeof (GlassLine)), .shrink = 1};
  if (width == 0) {
    stack (lines, INFINITY);
    return;
  }
  fit (lines, width, height);
  /* Even one letter, or the ellipsis, may be too large. */
  lines->shrink = MIN (lines->shrink, MIN (width / lines->width, height / lines->height));
}

void
glass_lines_clear (GlassLines *lines)
{
  g_array_unref (lines->lines);
  g_object_unref (lines->layout);
}
