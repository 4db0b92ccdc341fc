#include "elements/stage.h"

struct GlassStage {
  GstElement *filter;
  GstGlassChild *children[GLASS_MAX_CHILDREN]; /* Atomic: NULL until named, then for good. */
  GArray *poses;                               /* They own their settings' strings. */
};

static void
clear_pose (gpointer pose)
{
  glass_settings_clear (&((GlassPose *) pose)->settings);
}

GlassStage *
glass_stage_new (GstElement *filter)
{
  GlassStage *stage = g_new0 (GlassStage, 1);

  stage->filter = filter;
  stage->poses = g_array_new (FALSE, TRUE, sizeof (GlassPose));
  g_array_set_clear_func (stage->poses, clear_pose);
  return stage;
}

void
glass_stage_free (GlassStage *stage)
{
  for (int i = 0; i < GLASS_MAX_CHILDREN; i++)
    if (stage->children[i])
      gst_object_unparent (GST_OBJECT (stage->children[i]));
  g_array_unref (stage->poses);
  g_free (stage);
}

GstGlassChild *
glass_stage_child (GlassStage *stage, guint number)
{
  if (!g_atomic_pointer_get (&stage->children[number])) {
    g_autofree char *name = g_strdup_printf ("glass%u", number);
    GstGlassChild *child = g_object_new (GST_TYPE_GLASS_CHILD, "name", name, NULL);

    gst_object_set_parent (GST_OBJECT (child), GST_OBJECT (stage->filter));
    if (g_atomic_pointer_compare_and_exchange (&stage->children[number], NULL, child))
      gst_child_proxy_child_added (GST_CHILD_PROXY (stage->filter), G_OBJECT (child), name);
    else
      gst_object_unparent (GST_OBJECT (child));
  }
  return g_atomic_pointer_get (&stage->children[number]);
}

GstGlassChild *
glass_stage_nth_child (GlassStage *stage, guint index)
{
  for (int i = 0; i < GLASS_MAX_CHILDREN; i++) {
    GstGlassChild *child = g_atomic_pointer_get (&stage->children[i]);

    if (child && index-- == 0)
      return child;
  }
  return NULL;
}

guint
glass_stage_count_children (GlassStage *stage)
{
  guint count = 0;

  for (int i = 0; i < GLASS_MAX_CHILDREN; i++)
    count += g_atomic_pointer_get (&stage->children[i]) != NULL;
  return count;
}

static void
add_child (GlassStage *stage, GstGlassChild *child, GstClockTime stream_time)
{
  GlassPose pose = {.name = GST_OBJECT_NAME (child)};

  if (GST_CLOCK_TIME_IS_VALID (stream_time))
    gst_object_sync_values (GST_OBJECT (child), stream_time);
  if (gst_glass_child_copy_settings (child, &pose.settings))
    g_array_append_val (stage->poses, pose);
}

gboolean
glass_stage_pose (GlassStage *stage, GstClockTime stream_time, GlassMoment *moment)
{
  g_array_set_size (stage->poses, 0);
  for (int i = 0; i < GLASS_MAX_CHILDREN; i++) {
    GstGlassChild *child = g_atomic_pointer_get (&stage->children[i]);

    if (child)
      add_child (stage, child, stream_time);
  }
  if (stage->poses->len == 0) {
    GlassPose pill = {.name = "glass0"};

    glass_settings_init (&pill.settings);
    g_array_append_val (stage->poses, pill);
  }

  GlassPose *poses = (GlassPose *) stage->poses->data;
  const GlassPose *lost = glass_poses_place (poses, stage->poses->len, &moment->canvas);

  if (lost) {
    GST_ELEMENT_ERROR (stage->filter, LIBRARY, SETTINGS,
                       ("%s: inside=%s must name another glass, which is not inside this one",
                        lost->name, lost->settings.inside),
                       (NULL));
    return FALSE;
  }
  moment->poses = poses;
  moment->n_poses = stage->poses->len;
  return TRUE;
}
