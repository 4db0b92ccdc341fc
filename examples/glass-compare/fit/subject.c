#include "fit/subject.h"

Picture *
subject_draw (const Subject *subject, const Glass *glass, const Picture *part, int x, int y,
              int reduction)
{
  GstChildProxy *filter = GST_CHILD_PROXY (subject->renderer->filter);
  guint n_known = subject->glasses->len;
  guint n_children = MAX (gst_child_proxy_get_children_count (filter), n_known + 1);

  for (guint i = 0; i < n_children; i++) {
    g_autofree char *name = g_strdup_printf ("glass%u", i);
    g_autoptr (GObject) child = gst_child_proxy_get_child_by_name (filter, name);

    if (i < n_known)
      glass_apply (&g_array_index (subject->glasses, Glass, i), child, x, y, reduction);
    else if (i == n_known && glass)
      glass_apply (glass, child, x, y, reduction);
    else
      g_object_set (child, "presence", 0.0, NULL);
  }
  g_object_set (filter, "scale", subject->scale / reduction, NULL);
  return renderer_draw (subject->renderer, part, 0);
}
