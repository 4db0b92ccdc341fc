/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What commands do to the children. */
#include "filter/entries.h"
#include "state/check.h"

/* Something to tell the application of. */
typedef struct {
  GstGlassChild *child; /* A reference. */
  GlassKeyframeKind kind;
  GlassProperty property;
} Notice;

static void
clear_notice (gpointer notice)
{
  gst_object_unref (((Notice *) notice)->child);
}

GArray *
glass_notices_new (void)
{
  GArray *notices = g_array_new (FALSE, FALSE, sizeof (Notice));

  g_array_set_clear_func (notices, clear_notice);
  return notices;
}

static void
add_notice (GArray *notices, GstGlassChild *child, GlassKeyframeKind kind, GlassProperty property)
{
  g_array_append_vals (notices, &(Notice){gst_object_ref (child), kind, property}, 1);
}

void
glass_children_announce (GlassChildren *children, GArray *notices)
{
  GstChildProxy *proxy = GST_CHILD_PROXY (children->filter);

  for (guint i = 0; i < notices->len; i++) {
    const Notice *notice = &g_array_index (notices, Notice, i);
    GObject *child = G_OBJECT (notice->child);

    if (notice->kind == GLASS_KEYFRAME_ADD)
      gst_child_proxy_child_added (proxy, child, GST_OBJECT_NAME (child));
    else if (notice->kind == GLASS_KEYFRAME_REMOVE)
      gst_child_proxy_child_removed (proxy, child, GST_OBJECT_NAME (child));
    else
      g_object_notify (child, glass_properties[notice->property].name);
    if (GLASS_PROPERTY_BIT (notice->property) & GLASS_RECTANGLE_BITS)
      g_object_notify (child, glass_properties[GLASS_PROPERTY_RECTANGLE].name);
  }
}

void
glass_children_prepare_commands (GlassChildren *children, const GlassScene *batch)
{
  gboolean is_needed = FALSE;

  for (guint i = 0; i < batch->glasses->len; i++)
    is_needed |= (glass_scene_glass (batch, i)->given &
                  (GLASS_BIT (WALLPAPER) | GLASS_BIT (ROLE) | GLASS_BIT (FONT_DESC))) != 0;
  if (!is_needed)
    return;
  g_mutex_lock (&children->lock);
  GlassFrameParams frame = children->frame;
  g_mutex_unlock (&children->lock);

  glass_scene_prepare (batch, &frame);
}

static const GlassSceneGlass *
record_of (GlassChildren *children, const char *name)
{
  return children->scene ? glass_scene_find (children->scene, name) : NULL;
}

static gboolean
is_glass (GlassChildren *children, const Entry *entry)
{
  if (!entry || entry->rank == G_MAXINT || gst_glass_child_is_removed (entry->child))
    return FALSE;
  return entry->rank >= GLASS_MAX_CHILDREN || gst_glass_child_is_set (entry->child) ||
         record_of (children, GST_OBJECT_NAME (entry->child)) ||
         gst_object_has_active_control_bindings (GST_OBJECT (entry->child));
}

static gboolean
look_up (gpointer data, const char *name, char **inside)
{
  GlassChildren *children = data;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&children->lock);
  const Entry *entry = glass_entries_find (children, name);

  if (!is_glass (children, entry))
    return FALSE;
  *inside = gst_glass_child_dup_inside (entry->child);
  return TRUE;
}

/* How many more glasses commands may add. */
static int
count_room (GlassChildren *children)
{
  int room = GLASS_MAX_SCENE_GLASSES;

  for (guint i = 0; i < children->entries->len; i++)
    room -= ENTRY (children->entries, i)->rank == ADDED_RANK;
  return room;
}

gboolean
glass_children_check_commands (GlassChildren *children, const GlassScene *batch, const char *origin,
                               GError **error)
{
  g_mutex_lock (&children->lock);
  int room = count_room (children);
  g_mutex_unlock (&children->lock);

  return glass_commands_check (batch, origin, room, look_up, children, error);
}

/* The child of that name, made into a glass if it is none. NULL past the limit. */
static GstGlassChild *
add_glass (GlassChildren *children, const char *name, GArray *notices)
{
  Entry *entry = glass_entries_find (children, name);
  int number = glass_child_number (name);
  gboolean is_new = number < 0 && (!entry || entry->rank == G_MAXINT);

  if (is_new && count_room (children) <= 0)
    return NULL;

  GstGlassChild *child =
      entry ? entry->child : g_object_new (GST_TYPE_GLASS_CHILD, "name", name, NULL);

  if (!entry) {
    glass_entries_add (children, child, is_new ? ADDED_RANK : number);
    add_notice (notices, child, GLASS_KEYFRAME_ADD, 0);
  } else if (is_new) {
    entry->rank = ADDED_RANK;
    glass_entries_sort (children);
  }
  gst_glass_child_restore (child, is_new ? ++children->last_birth : 0);
  if (number >= 0 && !record_of (children, name))
    gst_glass_child_mark_set (child, TRUE);
  return child;
}

/* What is inside it goes with it. */
static void
remove_glass (GlassChildren *children, Entry *entry, GArray *notices)
{
  g_autoptr (GstGlassChild) child = gst_object_ref (entry->child);
  const GlassSceneGlass *record = record_of (children, GST_OBJECT_NAME (child));

  gst_glass_child_remove (child, ++children->last_birth);
  gst_glass_child_set_record (child, record ? &record->settings : NULL);
  if (entry->rank == ADDED_RANK) {
    add_notice (notices, child, GLASS_KEYFRAME_REMOVE, 0);
    g_array_remove_index (children->entries, entry - ENTRY (children->entries, 0));
    gst_object_unparent (GST_OBJECT (child));
  }
  for (guint i = children->entries->len; i-- > 0;) {
    Entry *other = ENTRY (children->entries, i);
    g_autoptr (GRefString) inside = gst_glass_child_dup_inside (other->child);

    if (g_strcmp0 (inside, GST_OBJECT_NAME (child)) == 0 && is_glass (children, other)) {
      remove_glass (children, other, notices);
      i = children->entries->len;
    }
  }
}

/* A glass may have gone since its command was checked. */
static void
run (GlassChildren *children, const GlassCommand *command, GArray *notices)
{
  const GlassKeyframe *keyframe = command->keyframe;
  int number = glass_child_number (command->name);
  g_autofree char *numbered = number >= 0 ? g_strdup_printf ("glass%d", number) : NULL;
  const char *name = numbered ? numbered : command->name;
  Entry *entry = glass_entries_find (children, name);
  GstGlassChild *child = is_glass (children, entry) ? entry->child : NULL;

  if (keyframe->kind == GLASS_KEYFRAME_REMOVE) {
    if (child)
      remove_glass (children, entry, notices);
    return;
  }
  if (!child && (numbered || keyframe->kind == GLASS_KEYFRAME_ADD))
    child = add_glass (children, name, notices);
  if (child && keyframe->kind == GLASS_KEYFRAME_VALUE) {
    gst_glass_child_animate (child, keyframe, command->late_s);
    add_notice (notices, child, GLASS_KEYFRAME_VALUE, keyframe->property);
  }
}

void
glass_children_run (GlassChildren *children, GArray *commands, GArray *notices)
{
  g_mutex_lock (&children->lock);
  for (guint i = 0; i < commands->len; i++)
    run (children, &g_array_index (commands, GlassCommand, i), notices);
  g_mutex_unlock (&children->lock);
}
