/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "state/store.h"

/* Enough for an old scene's glasses, a new one's, and those of commands. */
#define MAX_NAMES (GLASS_MAX_CHILDREN + 3 * GLASS_MAX_SCENE_GLASSES)

GlassEntry *
glass_entry_copy (const GlassEntry *entry)
{
  GlassEntry *copy = g_memdup2 (entry, sizeof *entry);

  g_ref_string_acquire (copy->name);
  glass_settings_copy (&copy->values, &entry->values);
  glass_bindings_copy (&copy->bindings, &entry->bindings);
  return copy;
}

void
glass_entry_free (gpointer data)
{
  GlassEntry *entry = data;

  g_ref_string_release (entry->name);
  glass_settings_clear (&entry->values);
  glass_bindings_clear (&entry->bindings);
  g_free (entry);
}

/* Its place in the stack. glass0 to glass255 have theirs even with no record. */
static gint64
rank (const GlassEntry *entry)
{
  if (entry->is_added)
    return G_MAXINT + (gint64) entry->birth;
  if (entry->record && entry->record->line)
    return GLASS_MAX_CHILDREN + entry->record->line;
  return glass_child_number (entry->name) >= 0 ? glass_child_number (entry->name) : G_MAXINT64;
}

gboolean
glass_entry_has_place (const GlassEntry *entry)
{
  return rank (entry) < G_MAXINT64;
}

gboolean
glass_entry_exists (const GlassEntry *entry)
{
  return entry && !entry->is_removed &&
         (entry->record || entry->is_added ||
          ((entry->given || entry->bindings.bound) && glass_entry_has_place (entry)));
}

void
glass_entry_read (const GlassEntry *entry, GlassSettings *settings)
{
  if (entry && entry->record)
    *settings = entry->record->settings;
  else
    glass_settings_init (settings);
  if (entry)
    glass_settings_borrow (settings, &entry->values, entry->given);
}

const char *
glass_entry_inside (const GlassEntry *entry)
{
  return entry->record && !(entry->given & GLASS_BIT (INSIDE)) ? entry->record->settings.inside
                                                               : entry->values.inside;
}

void
glass_store_init (GlassStore *store)
{
  *store = (GlassStore){
      .entries = g_ptr_array_new (),
      .by_name = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, glass_entry_free)};
}

void
glass_store_clear (GlassStore *store)
{
  g_ptr_array_unref (store->entries);
  g_hash_table_unref (store->by_name);
  g_clear_pointer (&store->scene, glass_scene_unref);
}

static void
clear_notice (gpointer notice)
{
  g_ref_string_release (((GlassNotice *) notice)->name);
}

static void
add_notice (GlassStore *store, GlassNoticeKind kind, const GlassEntry *entry,
            GlassProperty property)
{
  if (!store->notices) {
    store->notices = g_array_new (FALSE, FALSE, sizeof (GlassNotice));
    g_array_set_clear_func (store->notices, clear_notice);
  }
  g_array_append_vals (store->notices,
                       &(GlassNotice){kind, g_ref_string_acquire (entry->name), property}, 1);
}

void
glass_store_touch (GlassStore *store, GlassEntry *entry)
{
  entry->version = ++store->version;
}

static int
by_rank (gconstpointer a, gconstpointer b)
{
  gint64 first = rank (*(GlassEntry **) a), second = rank (*(GlassEntry **) b);

  return (first > second) - (first < second);
}

GlassEntry *
glass_store_find (const GlassStore *store, const char *name)
{
  return name ? g_hash_table_lookup (store->by_name, glass_name_canonical (name)) : NULL;
}

static GlassEntry *
add_entry (GlassStore *store, const char *name)
{
  GlassEntry *entry = g_new0 (GlassEntry, 1);

  entry->name = g_ref_string_new (glass_name_canonical (name));
  g_hash_table_insert (store->by_name, entry->name, entry);
  g_ptr_array_add (store->entries, entry);
  glass_store_touch (store, entry);
  if (glass_entry_has_place (entry))
    add_notice (store, GLASS_NOTICE_ADDED, entry, 0);
  return entry;
}

static void
delete_entry (GlassStore *store, GlassEntry *entry)
{
  g_ptr_array_remove (store->entries, entry);
  g_hash_table_remove (store->by_name, entry->name);
  store->version++;
}

GlassEntry *
glass_store_mention (GlassStore *store, const char *name)
{
  GlassEntry *entry = glass_store_find (store, name);
  gboolean is_numbered = glass_child_number (name) >= 0;

  if (entry || (store->entries->len >= MAX_NAMES && !is_numbered))
    return entry;
  entry = add_entry (store, name);
  if (is_numbered)
    g_ptr_array_sort (store->entries, by_rank);
  return entry;
}

GlassScene *
glass_store_set_scene (GlassStore *store, GlassScene *scene, gboolean restores)
{
  GlassScene *before = store->scene;

  store->scene = scene ? glass_scene_ref (scene) : NULL;
  for (guint i = 0; scene && i < scene->glasses->len; i++) {
    const char *name = glass_scene_glass (scene, i)->name;
    GlassEntry *entry = glass_store_find (store, name);

    entry = entry ?: add_entry (store, name);
    if (!glass_entry_has_place (entry))
      add_notice (store, GLASS_NOTICE_ADDED, entry, 0);
  }
  for (guint i = store->entries->len; i-- > 0;) {
    GlassEntry *entry = store->entries->pdata[i];
    gboolean was_in_scene = entry->record != NULL;

    entry->record = glass_scene_find (scene, entry->name);
    entry->needs_no_warning |= was_in_scene; /* Its values wait for a scene that has it again. */
    if (entry->record) {
      store->n_added -= entry->is_added;
      entry->is_added = FALSE;
      entry->is_removed &= !restores;
    }
    glass_store_touch (store, entry);
    if (!was_in_scene || glass_entry_has_place (entry))
      continue;
    add_notice (store, GLASS_NOTICE_DROPPED, entry, 0);
    if (!entry->given && !entry->bindings.bound)
      delete_entry (store, entry);
  }
  g_ptr_array_sort (store->entries, by_rank);
  store->version++;
  return before;
}

/* Adds a glass of that name, unless there is one. NULL past the limit. */
static GlassEntry *
add_glass (GlassStore *store, const char *name)
{
  GlassEntry *entry = glass_store_find (store, name);

  if (glass_child_number (name) >= 0) {
    entry = glass_store_mention (store, name);
    if (!entry->record && !entry->given) {
      entry->given = GLASS_BIT (ROLE);
      entry->values.role = glass_properties[GLASS_PROPERTY_ROLE].initial;
    }
  } else if (!entry || !glass_entry_has_place (entry)) {
    if (store->n_added == GLASS_MAX_SCENE_GLASSES)
      return NULL;
    entry = entry ? entry : add_entry (store, name);
    entry->is_added = TRUE;
    entry->birth = ++store->version;
    store->n_added++;
    add_notice (store, GLASS_NOTICE_ADDED, entry, 0);
    g_ptr_array_sort (store->entries, by_rank);
  }
  entry->is_removed = FALSE;
  glass_store_touch (store, entry);
  return entry;
}

/* Also removes the glasses that are inside it. */
static void
remove_glass (GlassStore *store, GlassEntry *entry)
{
  g_autoptr (GRefString) name = g_ref_string_acquire (entry->name);

  glass_settings_clear (&entry->values);
  glass_store_touch (store, entry);
  entry->given = entry->moved = 0;
  entry->is_removed = TRUE;
  entry->birth = entry->version;
  store->n_added -= entry->is_added;
  if (entry->is_added) {
    add_notice (store, GLASS_NOTICE_REMOVED, entry, 0);
    delete_entry (store, entry);
  }
  for (guint i = store->entries->len; i-- > 0;) {
    GlassEntry *other = store->entries->pdata[i];

    if (g_strcmp0 (glass_entry_inside (other), name) == 0 && glass_entry_exists (other)) {
      remove_glass (store, other);
      i = store->entries->len;
    }
  }
}

/* Whether the move is over by the time that `next` starts. */
static gboolean
ends_before (const GlassMove *move, const GlassEdit *next)
{
  GlassEasing easing = move->edit.easing;

  return easing.ease == GLASS_EASE_STEP ||
         (easing.ease != GLASS_EASE_SPRING && easing.duration_s >= 0 &&
          easing.duration_s <= next->time_s - move->edit.time_s);
}

/* Replaces the property's pending move. If that one would have ended by now, the new one starts
 * from its value, although no frame has shown it. */
static void
add_move (GlassEntry *entry, const GlassEdit *edit, double late_s, double number_before)
{
  GlassMove *move = &entry->moves[edit->property];
  GlassEdit timing = {.source = edit->source,
                      .time_s = -late_s,
                      .easing =
                          glass_property_is_ref (edit->property) ? (GlassEasing){0} : edit->easing,
                      .property = edit->property};
  gboolean has_last = (entry->moved & GLASS_PROPERTY_BIT (edit->property)) != 0;

  if (!has_last || ends_before (move, &timing))
    *move = (GlassMove){.from = {number_before}, .follows_unseen = has_last};
  move->edit = timing;
  move->waited_s = edit->time_s;
  entry->moved |= GLASS_PROPERTY_BIT (edit->property);
}

static void
forget_needless_values (GlassEntry *entry)
{
  GlassSettings unset;

  glass_entry_read (&(GlassEntry){.record = entry->record}, &unset);
  entry->given &= glass_settings_compare (&entry->values, &unset);
}

static gboolean
set_value (GlassStore *store, GlassEntry *entry, const GlassEdit *edit, double late_s)
{
  GlassPropertySet bit = GLASS_PROPERTY_BIT (edit->property);
  GlassSettings before, after;

  glass_entry_read (entry, &before);
  after = before;
  glass_edit_lend (edit, &after);

  gboolean changes = glass_settings_compare (&before, &after) != 0;
  gboolean shows = changes || !(entry->given & bit);

  /* A command's `start` or `end` counts from that command, even once it has been written back. */
  if (changes || edit->source == GLASS_SOURCE_COMMAND || !(bit & GLASS_LIFETIME_BITS))
    add_move (entry, edit, late_s, glass_property_number (edit->property, &before));
  glass_settings_assign (&entry->values, &after, bit);
  entry->given |= bit;
  entry->is_restoring &= edit->source == GLASS_SOURCE_PROPERTY;
  if (entry->is_restoring)
    forget_needless_values (entry);
  entry->is_removed &= glass_child_number (entry->name) < 0;
  glass_store_touch (store, entry);
  if (changes || edit->source == GLASS_SOURCE_COMMAND)
    add_notice (store, GLASS_NOTICE_CHANGED, entry, edit->property);
  return shows;
}

gboolean
glass_store_edit (GlassStore *store, const GlassEdit *edit, double late_s)
{
  GlassEntry *entry = glass_store_find (store, edit->glass);

  /* A property may be set before the scene that has its glass. A command's glass has been checked,
   * but may have gone while the command waited. */
  if (edit->source == GLASS_SOURCE_PROPERTY && edit->kind == GLASS_EDIT_SET)
    entry = glass_store_mention (store, edit->glass);
  else if (!glass_entry_exists (entry))
    entry = edit->kind == GLASS_EDIT_ADD ||
                    (edit->kind == GLASS_EDIT_SET && glass_child_number (edit->glass) >= 0)
                ? add_glass (store, edit->glass)
                : NULL;
  if (entry && edit->kind == GLASS_EDIT_SET)
    return set_value (store, entry, edit, late_s);
  if (entry && edit->kind == GLASS_EDIT_REMOVE)
    remove_glass (store, entry);
  return entry != NULL;
}

void
glass_store_mark (GlassStore *store, GlassEntry *entry, gboolean is_set)
{
  GlassSettings settings;

  glass_entry_read (entry, &settings);
  entry->is_restoring = !is_set;
  if (!is_set)
    forget_needless_values (entry);
  else if (!entry->given)
    set_value (store, entry,
               &(GlassEdit){.source = GLASS_SOURCE_PROPERTY,
                            .property = GLASS_PROPERTY_ROLE,
                            .number = settings.role},
               0);
  glass_store_touch (store, entry);
}
