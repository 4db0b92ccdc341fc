/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "fit/subject.h"

gboolean
subject_has_role (const Subject *subject, const char *role)
{
  for (guint i = 0; i < subject->glasses->len; i++)
    if (g_str_equal (g_array_index (subject->glasses, Glass, i).role, role))
      return TRUE;
  return FALSE;
}

/* Numbered glasses stack by their numbers. */
static GlassEdit
edit_of (guint number)
{
  g_autofree char *name = g_strdup_printf ("glass%u", number);

  return (GlassEdit){g_intern_string (name), GLASS_SOURCE_PROPERTY};
}

Picture *
subject_draw (const Subject *subject, const Glass *glass, const Picture *part, int x, int y,
              int reduction)
{
  GlassEngine *engine = subject->renderer->engine;
  g_autoptr (GArray) edits = glass_edits_new ();
  guint n_known = subject->glasses->len, n_used = 0;

  for (int dimmed = TRUE; dimmed >= FALSE; dimmed--)
    for (guint i = 0; i <= n_known; i++) {
      const Glass *next = i < n_known ? &g_array_index (subject->glasses, Glass, i) : glass;

      if (next && next->is_dimmed == dimmed)
        glass_add_edits (next, edit_of (n_used++), x, y, reduction, edits);
    }
  while (n_used < glass_engine_count_names (engine))
    glass_edits_add (edits, edit_of (n_used++), GLASS_BIT (PRESENCE),
                     &(GlassSettings){.presence = 0});
  glass_engine_submit (engine, (GlassEdit *) edits->data, edits->len);
  subject->renderer->frame.scale = MIN (subject->scale / reduction, GLASS_MAX_SCALE);
  return renderer_draw (subject->renderer, part, 0);
}
