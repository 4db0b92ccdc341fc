/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "fit/subject.h"

static GObject *
child_of (GstChildProxy *filter, guint number)
{
  g_autofree char *name = g_strdup_printf ("glass%u", number);

  return gst_child_proxy_get_child_by_name (filter, name);
}

gboolean
subject_has_role (const Subject *subject, const char *role)
{
  for (guint i = 0; i < subject->glasses->len; i++)
    if (g_str_equal (g_array_index (subject->glasses, Glass, i).role, role))
      return TRUE;
  return FALSE;
}

Picture *
subject_draw (const Subject *subject, const Glass *glass, const Picture *part, int x, int y,
              int reduction)
{
  GstChildProxy *filter = GST_CHILD_PROXY (subject->renderer->filter);
  guint n_known = subject->glasses->len, n_used = 0;

  for (int dimmed = TRUE; dimmed >= FALSE; dimmed--)
    for (guint i = 0; i <= n_known; i++) {
      const Glass *next = i < n_known ? &g_array_index (subject->glasses, Glass, i) : glass;

      if (next && next->is_dimmed == dimmed) {
        g_autoptr (GObject) child = child_of (filter, n_used++);

        glass_apply (next, child, x, y, reduction);
      }
    }
  while (n_used < gst_child_proxy_get_children_count (filter)) {
    g_autoptr (GObject) child = child_of (filter, n_used++);

    g_object_set (child, "presence", 0.0, NULL);
  }
  g_object_set (filter, "scale", subject->scale / reduction, NULL);
  return renderer_draw (subject->renderer, part, 0);
}
