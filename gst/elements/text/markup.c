/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "text/markup.h"

#include "engine.h"

static void
replace (char **text, const char *pattern, const char *replacement)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_CASELESS, 0, NULL);
  g_autofree char *before = *text;

  *text = g_regex_replace (regex, before, -1, 0, replacement, 0, NULL);
}

/* What subparse and the demuxers call Pango markup still has parts of SubRip and WebVTT in it. */
static const struct {
  const char *pattern, *replacement;
} repairs[] = {
    /* Voices, classes, fonts, positions and the times of single words. */
    {"</?(font|c|v|lang|ruby|rt)([ .][^<>]*)?>|{\\\\[^{}]*}|(<|&lt;)[\\d:]+\\.\\d{3}(>|&gt;)", ""},
    {"<(/?[ibus])(\\.[^<>]*)?>", "<\\L\\1>"},
    /* The file's own entities are escaped a second time, and a bare "&" or "<" may not be at all.
     */
    {"&amp;(amp|lt|gt|quot|apos|nbsp|lrm|rlm|#\\d+);", "&\\1;"},
    {"<(?!/?([bius]|big|small|sub|sup|tt|markup)>|/?span[ >])", "&lt;"},
    {"&nbsp;", "\u00a0"},
    {"&lrm;", "&#x200e;"},
    {"&rlm;", "&#x200f;"},
    {"&(?!(amp|lt|gt|quot|apos|#\\d+|#x[0-9a-f]+);)", "&amp;"},
};

char *
glass_markup_from_payload (const char *data, gsize size, gboolean is_markup)
{
  g_autofree char *text = g_utf8_make_valid (size ? data : "", size ? strnlen (data, size) : 0);

  replace (&text, "\\r\\n?", "\n");
  replace (&text, "[^\\P{Cc}\\n]", " ");
  g_strstrip (text);
  if (!is_markup)
    return g_markup_escape_text (text, -1);

  for (guint i = 0; i < G_N_ELEMENTS (repairs); i++)
    replace (&text, repairs[i].pattern, repairs[i].replacement);
  g_strstrip (text);
  if (glass_label_is_markup (text))
    return g_steal_pointer (&text);

  /* What was escaped already is shown as it was meant. */
  replace (&text, "<", "&lt;");
  return glass_label_is_markup (text) ? g_steal_pointer (&text) : g_markup_escape_text (text, -1);
}
