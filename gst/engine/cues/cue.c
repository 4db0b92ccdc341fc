/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cues/cue.h"

/* Authored: the start of a word this long after the one before it begins a page. */
#define PAUSE (3 * GST_SECOND / 2)
#define COMMAS ",;:，、،"

void
glass_cue_clear (GlassCue *cue)
{
  g_string_free (cue->text, TRUE);
  g_array_unref (cue->styles);
  g_ptr_array_unref (cue->tags);
  g_array_unref (cue->words);
}

static gboolean
ends_in (const GlassCue *cue, const GlassCueWord *word, const char *marks)
{
  return g_utf8_strchr (marks, -1,
                        g_utf8_get_char (g_utf8_prev_char (cue->text->str + word->to))) != NULL;
}

/* Whether a line, a sentence, a pause or a clause of several words ends before this word. */
static gboolean
begins_phrase (const GlassCue *cue, guint index)
{
  const GlassCueWord *word = glass_cue_word (cue, index), *last = word - 1;

  return cue->text->str[last->to] == '\n' || ends_in (cue, last, GLASS_CUE_STOPS) ||
         (index > 1 && ends_in (cue, last, COMMAS) &&
          !ends_in (cue, last - 1, GLASS_CUE_STOPS COMMAS)) ||
         (cue->is_timed && word->start - last->start > PAUSE);
}

GlassCuePage
glass_cue_page_at (const GlassCue *cue, GstClockTimeDiff time, guint max_words, gboolean by_word)
{
  guint n_words = cue->words->len, n_begun = 0;

  while (n_begun < n_words && cue->origin + glass_cue_word (cue, n_begun)->start <= time)
    n_begun++;

  GlassCuePage page = {0, n_words, by_word && cue->is_timed ? (int) n_begun - 1 : -1, cue->start};

  if (max_words > 0 && n_words > max_words) {
    guint word = MAX (n_begun, 1) - 1, first = word, end = word + 1;

    while (first > 0 && !begins_phrase (cue, first))
      first--;
    while (end < n_words && !begins_phrase (cue, end))
      end++;

    /* A phrase has as few pages as can hold it, of about the same length. */
    guint length = end - first, n_pages = (length + max_words - 1) / max_words;
    guint index = (word - first) * n_pages / length;

    page.first = first + (index * length + n_pages - 1) / n_pages;
    page.end = first + ((index + 1) * length + n_pages - 1) / n_pages;
  }

  GstClockTimeDiff after = glass_cue_word (cue, MAX ((int) page.first, page.spoken))->start;

  if ((page.first > 0 || page.spoken >= 0) && after > 0)
    page.since = MAX (cue->start, cue->origin + after);
  return page;
}

/* The mark that gives a line the direction of the whole text: right to left if it begins so, or if
 * most of its letters run so. */
static const char *
direction_mark (const char *text)
{
  int n_letters = 0, n_rtl = 0;

  for (; *text; text = g_utf8_next_char (text)) {
    gunichar c = g_utf8_get_char (text);
    gboolean is_rtl = (c >= 0x590 && c < 0x900) || (c >= 0xfb1d && c < 0xff00) ||
                      (c >= 0x10800 && c < 0x11000) || (c >= 0x1e800 && c < 0x1f000);

    if (n_letters == 0 && c == 0x200e)
      return "\u200e";
    if (n_letters == 0 && (c == 0x200f || c == 0x202b || (is_rtl && g_unichar_isalpha (c))))
      return "\u200f";
    n_letters += g_unichar_isalpha (c) != 0;
    n_rtl += is_rtl && g_unichar_isalpha (c);
  }
  return n_rtl == 0 ? "" : 2 * n_rtl > n_letters ? "\u200f" : "\u200e";
}

static void
print_plain (GlassCueLabel *label, const char *text)
{
  g_string_append (label->markup, text);
  label->length += strlen (text);
}

/* Prints some bytes of the text in their own styles, and within those in a span of `attributes`. */
static void
print_range (const GlassCue *cue, guint from, guint to, const char *attributes,
             GlassCueLabel *label)
{
  const guint16 *styles = (guint16 *) cue->styles->data;

  for (guint end = from; from < to; from = end) {
    while (end < to && styles[end] == styles[from])
      end++;

    g_autofree char *escaped = g_markup_escape_text (cue->text->str + from, end - from);

    g_string_append (label->markup, cue->tags->pdata[styles[from]]);
    if (attributes)
      g_string_append_printf (label->markup, "<span %s>%s</span>", attributes, escaped);
    else
      g_string_append (label->markup, escaped);
    g_string_append (label->markup, cue->tags->pdata[styles[from] + 1]);
    label->length += end - from;
  }
}

void
glass_cue_print (const GlassCue *cue, GlassCuePage page, const char *spoken, const char *gap,
                 GlassCueLabel *label)
{
  const char *mark = direction_mark (cue->text->str);

  for (guint i = page.first; i < page.end; i++) {
    const GlassCueWord *word = glass_cue_word (cue, i);
    gboolean is_spoken = (int) i == page.spoken;

    if (i == page.first || cue->text->str[word[-1].to] == '\n') {
      print_plain (label, label->length > 0 ? "\n" : "");
      print_plain (label, mark);
    } else if (gap && cue->is_timed && word[-1].to == word->from) {
      g_string_append_printf (label->markup, "<span %s> </span>", gap);
      label->length++;
    } else {
      print_range (cue, word[-1].to, word->from, cue->is_timed ? gap : NULL, label);
    }
    label->spoken_from = is_spoken ? label->length : label->spoken_from;
    print_range (cue, word->from, word->to, is_spoken ? spoken : NULL, label);
    label->spoken_to = is_spoken ? label->length : label->spoken_to;
  }
}

void
glass_cues_init (GlassCues *cues)
{
  *cues = (GlassCues){g_array_new (FALSE, FALSE, sizeof (GlassCue)),
                      .top_styles = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL)};
  g_array_set_clear_func (cues->array, (GDestroyNotify) glass_cue_clear);
}

void
glass_cues_clear (GlassCues *cues)
{
  g_array_unref (cues->array);
  g_hash_table_unref (cues->top_styles);
  g_free (cues->language);
}

/* Han characters have other forms in each language that uses them. */
static void
imply_language (GlassCues *cues, const char *text)
{
  for (; *text; text = g_utf8_next_char (text)) {
    GUnicodeScript script = g_unichar_get_script (g_utf8_get_char (text));

    if (script == G_UNICODE_SCRIPT_HIRAGANA || script == G_UNICODE_SCRIPT_KATAKANA)
      cues->implied = "ja";
    else if (script == G_UNICODE_SCRIPT_HANGUL)
      cues->implied = "ko";
    else if (script == G_UNICODE_SCRIPT_HAN && !cues->implied)
      cues->implied = "zh";
  }
}

void
glass_cues_add (GlassCues *cues, GlassCue *cue)
{
  guint index = cues->array->len;

  while (index > 0 && glass_cues_at (cues, index - 1)->start > cue->start)
    index--;
  if (index > 0 && glass_cues_at (cues, index - 1)->end == GLASS_CUE_OPEN)
    glass_cues_at (cues, index - 1)->end = cue->start;
  if (index < cues->array->len && cue->end == GLASS_CUE_OPEN)
    cue->end = glass_cues_at (cues, index)->start;
  cues->n_given++;
  imply_language (cues, cue->text->str);
  if (cue->text->len > 0 && cue->start < cue->end)
    g_array_insert_vals (cues->array, index, cue, 1);
  else
    glass_cue_clear (cue);
}
