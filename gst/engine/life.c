/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Making, starting and stopping the engine, and reading its state. */
#include "private.h"

#include "content/asset.h"
#include "content/debug.h"

void
glass_engine_init (void)
{
  glass_content_debug_category ();
}

GlassEngine *
glass_engine_new (const GlassListener *listener, gpointer data)
{
  GlassEngine *engine = g_new (GlassEngine, 1);

  *engine = (GlassEngine){listener ? *listener : (GlassListener){0}, data,
                          .targets = glass_live_targets_new (),
                          .dot_fills = g_array_new (FALSE, FALSE, sizeof (GlassPart))};
  g_mutex_init (&engine->lock);
  glass_store_init (&engine->store);
  glass_schedule_init (&engine->schedule);
  glass_live_init (&engine->live);
  return engine;
}

void
glass_engine_free (GlassEngine *engine)
{
  glass_engine_stop (engine);
  glass_live_clear (&engine->live);
  glass_schedule_clear (&engine->schedule);
  glass_store_clear (&engine->store);
  g_mutex_clear (&engine->lock);
  g_array_unref (engine->targets);
  g_array_unref (engine->dot_fills);
  g_free (engine);
}

void
glass_engine_start (GlassEngine *engine)
{
  engine->animator = glass_animator_new ();
  engine->composer = glass_composer_new ();
  engine->cpu = glass_cpu_renderer_new ();
  glass_plan_init (&engine->plan);
  g_atomic_int_set (&engine->is_started, TRUE);
}

void
glass_engine_stop (GlassEngine *engine)
{
  if (!engine->animator)
    return;
  g_mutex_lock (&engine->lock);
  glass_schedule_clear (&engine->schedule);
  glass_schedule_init (&engine->schedule);
  glass_live_clear (&engine->live);
  glass_live_init (&engine->live);
  g_atomic_int_set (&engine->is_started, FALSE);
  g_atomic_int_set (&engine->is_flowing, FALSE);
  engine->prepared.width = 0;
  engine->live_s = 0;
  engine->shown_us = 0;
  engine->has_had_glass = FALSE;
  g_mutex_unlock (&engine->lock);

  glass_engine_use_gl (engine, NULL, NULL);
  engine->state = (GlassFrameState){0};
  glass_plan_clear (&engine->plan);
  g_clear_pointer (&engine->cpu, glass_cpu_renderer_free);
  g_clear_pointer (&engine->composer, glass_composer_free);
  g_clear_pointer (&engine->animator, glass_animator_free);
}

gboolean
glass_engine_is_started (GlassEngine *engine)
{
  return g_atomic_int_get (&engine->is_started);
}

gboolean
glass_engine_is_flowing (GlassEngine *engine)
{
  return g_atomic_int_get (&engine->is_flowing);
}

GlassPropertySet
glass_engine_read (GlassEngine *engine, const char *glass, GlassSettings *settings)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&engine->lock);
  const GlassEntry *entry = glass_store_find (&engine->store, glass);
  GlassSettings borrowed;

  glass_entry_read (entry, &borrowed);
  if (settings)
    glass_settings_copy (settings, &borrowed);
  return entry ? entry->given : 0;
}

gboolean
glass_engine_mention (GlassEngine *engine, const char *glass, gboolean was_glass)
{
  g_mutex_lock (&engine->lock);
  GlassEntry *entry = glass_store_mention (&engine->store, glass);

  if (entry)
    entry->needs_no_warning |= was_glass;
  glass_engine_unlock (engine);
  return entry != NULL;
}

guint
glass_engine_count_names (GlassEngine *engine)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&engine->lock);
  guint count = engine->store.entries->len;

  while (count > 0 && !glass_entry_has_place (engine->store.entries->pdata[count - 1]))
    count--;
  return count;
}

char *
glass_engine_dup_name (GlassEngine *engine, guint index)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&engine->lock);
  const GlassEntry *entry =
      index < engine->store.entries->len ? engine->store.entries->pdata[index] : NULL;

  return entry && glass_entry_has_place (entry) ? g_strdup (entry->name) : NULL;
}

void
glass_engine_list_files (GlassEngine *engine, GHashTable *paths)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&engine->lock);
  const GlassStore *store = &engine->store;
  g_autoptr (GList) images = store->scene ? g_hash_table_get_values (store->scene->images) : NULL;

  for (GList *image = images; image; image = image->next)
    glass_asset_list_file (image->data, paths);
  for (guint i = 0; i < store->entries->len; i++)
    glass_settings_list_files (&((GlassEntry *) store->entries->pdata[i])->values, paths);
}
