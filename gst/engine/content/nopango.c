/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Labels in a build without Pango: they take no room, and drawing one fails. */
#include "content/fonts.h"
#include "content/label.h"

void
glass_fonts_hold (void)
{
}

void
glass_fonts_release (void)
{
}

GlassLabelSize
glass_label_measure (const GlassContentRequest *request)
{
  return (GlassLabelSize){0};
}

GlassImage *
glass_label_draw (const GlassContentRequest *request, GlassWarnings *warnings, GError **error)
{
  g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_NOSYS,
               "Cannot draw a label: this build has no Pango");
  return NULL;
}

gboolean
glass_label_is_markup (const char *text)
{
  return FALSE;
}

GlassRect
glass_label_locate (const GlassContentRequest *request, guint from, guint to)
{
  return (GlassRect){0};
}

int
glass_label_list_words (const GlassContentRequest *request, GlassLabelWord words[GLASS_MAX_WORDS])
{
  return 0;
}

guint8 *
glass_label_find_breaks (const char *text)
{
  return g_malloc0 (strlen (text) + 1);
}
