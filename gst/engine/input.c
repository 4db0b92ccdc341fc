/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Scenes, edits and touches, from any thread. */
#include "private.h"

#include "content/asset.h"
#include "content/debug.h"
#include "scene/reader.h"
#include "state/check.h"

static GlassFrameParams
prepared_frame (GlassEngine *engine)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&engine->lock);

  return engine->prepared;
}

void
glass_engine_set_scene (GlassEngine *engine, GlassScene *scene)
{
  GlassFrameParams frame = prepared_frame (engine);

  if (scene)
    glass_scene_prepare (scene, &frame);
  g_mutex_lock (&engine->lock);
  /* A scene that is read again at a start must not bring back the glasses that were removed. */
  G_GNUC_UNUSED g_autoptr (GlassScene) before =
      glass_store_set_scene (&engine->store, scene, engine->is_flowing);

  glass_engine_unlock (engine);
}

gboolean
glass_engine_load_scene (GlassEngine *engine, const char *path, const char *text, GError **error)
{
  gboolean is_started = g_atomic_int_get (&engine->is_started);
  g_autoptr (GlassScene) scene =
      text ? glass_scene_parse (text, strlen (text), path, is_started, error)
           : glass_scene_load (path, is_started, error);

  if (!scene)
    return FALSE;
  g_mutex_lock (&engine->lock);
  gboolean is_good = !engine->is_flowing || glass_check_scene (&engine->store, scene, path, error);
  g_mutex_unlock (&engine->lock);

  if (!is_good)
    return FALSE;
  /* An empty scene is allowed, but it may be what a failed save has left. */
  if (is_started && scene->n_records == 0)
    GLASS_ENGINE_WARN (engine, RESOURCE, READ, "The scene file has no records");
  if (is_started && scene->warnings)
    GLASS_ENGINE_WARN (engine, RESOURCE, READ, "%s", scene->warnings);
  glass_engine_set_scene (engine, scene);
  return TRUE;
}

void
glass_engine_submit (GlassEngine *engine, const GlassEdit *edits, guint n_edits)
{
  gboolean shows = FALSE;

  g_mutex_lock (&engine->lock);
  for (guint i = 0; i < n_edits; i++)
    shows |= glass_store_edit (&engine->store, &edits[i], 0);
  glass_engine_unlock (engine);
  if (shows)
    GLASS_ENGINE_TELL (engine, outdated, 0);
}

void
glass_engine_warn_of_doubts (GlassEngine *engine, const char *glass, const GlassSettings *settings,
                             GlassPropertySet properties)
{
  if (!(~properties & GLASS_LIFETIME_BITS) && settings->end >= 0 &&
      settings->end <= settings->start)
    GLASS_ENGINE_WARN (engine, LIBRARY, SETTINGS,
                       "%s: end=%g is not after start=%g, so it never shows", glass, settings->end,
                       settings->start);
  GLASS_FOREACH_PROPERTY (property, properties) {
    const GlassPropertyRow *row = &glass_properties[property];
    int count;
    gpointer *refs = glass_property_values (property, settings, &count);
    guint color = row->kind == GLASS_KIND_COLOR ? glass_property_number (property, settings) : 0;

    if (color != 0 && color >> 24 == 0)
      GLASS_ENGINE_WARN (engine, LIBRARY, SETTINGS,
                         "%s: %s=0x%06x has no alpha, so it does not show; expected 0xAARRGGBB, "
                         "such as 0xff%06x",
                         glass, row->name, color, color);
    for (int i = 0; row->kind == GLASS_KIND_IMAGE && i < count; i++) {
      g_autofree char *doubt = glass_asset_take_warning (refs[i]);

      if (doubt)
        GLASS_ENGINE_WARN (engine, LIBRARY, SETTINGS, "%s: %s", glass, doubt);
    }
  }
}

/* A colour that the application fades out loses its alpha on purpose. */
static gboolean
is_fade (GlassEngine *engine, const char *glass, GlassProperty property, const GlassSettings *after)
{
  GlassSettings before;

  if (glass_properties[property].kind != GLASS_KIND_COLOR)
    return FALSE;
  glass_engine_read (engine, glass, &before);

  guint changed = (guint) glass_property_number (property, &before) ^
                  (guint) glass_property_number (property, after);

  glass_settings_clear (&before);
  return (changed & 0xffffff) == 0;
}

/* Before the first frame, an image that cannot be loaded is kept, since its file may be yet to
 * come. Wallpapers and warnings also wait for that frame: see prepare () in frame.c. */
gboolean
glass_engine_set (GlassEngine *engine, const char *glass, GlassProperty property,
                  const GValue *value, GError **error)
{
  gboolean is_flowing = g_atomic_int_get (&engine->is_flowing);
  GlassPropertySet properties = glass_property_bits (property);
  g_autoptr (GArray) edits = glass_edits_new ();
  GlassSettings values = {0};
  gboolean is_good =
      glass_property_set (property, &values, value, error) &&
      (glass_settings_load_images (&values, is_flowing ? error : NULL) || !is_flowing);

  if (is_good && is_flowing) {
    GlassFrameParams frame = prepared_frame (engine);

    glass_wallpaper_prepare (values.wallpaper, &frame);
    if (!is_fade (engine, glass, property, &values))
      glass_engine_warn_of_doubts (engine, glass, &values, properties);
  }
  if (is_good) {
    glass_edits_add (edits, (GlassEdit){glass, GLASS_SOURCE_PROPERTY}, properties, &values);
    glass_engine_submit (engine, glass_edits_at (edits, 0), edits->len);
  }
  glass_settings_clear (&values);
  return is_good;
}

/* Whether the commands may need a wallpaper drawn or a font loaded, which would delay a frame. */
static gboolean
needs_preparing (const GlassScene *commands)
{
  for (guint i = 0; i < commands->glasses->len; i++)
    if (glass_scene_glass (commands, i)->given &
        (GLASS_BIT (WALLPAPER) | GLASS_BIT (ROLE) | GLASS_BIT (FONT_DESC)))
      return TRUE;
  return FALSE;
}

gboolean
glass_engine_apply (GlassEngine *engine, const char *text, gsize length, const char *origin,
                    guint first_line, GError **error)
{
  GlassSceneTouch fingers[GLASS_MAX_FINGERS];

  g_mutex_lock (&engine->lock);
  GlassFrameParams frame = engine->prepared;

  memcpy (fingers, engine->schedule.fingers, sizeof fingers);
  g_mutex_unlock (&engine->lock);

  g_autoptr (GlassScene) commands =
      glass_scene_parse_commands (text, length, origin, first_line, fingers, error);

  if (!commands || commands->n_records == 0)
    return commands != NULL;
  if (needs_preparing (commands))
    glass_scene_prepare (commands, &frame);

  g_mutex_lock (&engine->lock);
  gboolean is_good =
      glass_schedule_add (&engine->schedule, &engine->store, commands, origin, error);

  engine->has_run_commands |= is_good;
  engine->has_had_commands |= is_good;
  glass_engine_unlock (engine);
  if (is_good)
    GLASS_ENGINE_TELL (engine, outdated, 0);
  if (is_good && commands->warnings)
    GLASS_ENGINE_WARN (engine, LIBRARY, SETTINGS, "%s", commands->warnings);
  return is_good;
}

void
glass_engine_bind (GlassEngine *engine, const char *glass, const GlassBindings *bindings)
{
  GlassBindings before = {0};

  g_mutex_lock (&engine->lock);
  GlassEntry *entry = bindings->bound ? glass_store_mention (&engine->store, glass)
                                      : glass_store_find (&engine->store, glass);

  if (entry && memcmp (entry->bindings.of, bindings->of, sizeof bindings->of) != 0) {
    before = entry->bindings;
    glass_bindings_copy (&entry->bindings, bindings);
    glass_store_touch (&engine->store, entry);
  }
  glass_engine_unlock (engine);
  glass_bindings_clear (&before);
}

void
glass_engine_mark (GlassEngine *engine, const char *glass, gboolean is_set)
{
  g_mutex_lock (&engine->lock);
  GlassEntry *entry = glass_store_find (&engine->store, glass);

  if (entry)
    glass_store_mark (&engine->store, entry, is_set);
  engine->has_had_glass &= is_set; /* The next frame finds out again. */
  glass_engine_unlock (engine);
  GLASS_ENGINE_TELL (engine, outdated, 0);
}

gboolean
glass_engine_touch (GlassEngine *engine, GlassInput input)
{
  g_autoptr (GArray) events = glass_events_new ();

  g_mutex_lock (&engine->lock);
  /* A sink may have drawn nothing for a long time. Input then counts from one frame ago, so that
   * the frame which it asks for shows its beginning. */
  if (engine->shown_us)
    engine->live.time_s =
        engine->live_s +
        MAX ((double) (g_get_monotonic_time () - engine->shown_us) / G_USEC_PER_SEC -
                 GLASS_REDRAW_PERIOD_S,
             0);

  gboolean is_taken = glass_live_take (&engine->live, input, events);
  gboolean shows = engine->live.pending->len > 0 || engine->shows_touches;

  for (guint i = 0; i < events->len; i++) {
    GlassEvent *event = &g_array_index (events, GlassEvent, i);

    event->touch.time_s = engine->stream_s;
    /* What a finger has chosen is an edit, as if the property had been set. */
    if (event->kind == GLASS_EVENT_CHANGE && event->drag->writes &&
        glass_store_find (&engine->store, event->name))
      glass_store_edit (&engine->store,
                        &(GlassEdit){event->name, GLASS_SOURCE_PROPERTY,
                                     .property = event->drag->writes, .number = event->value},
                        0);
  }
  glass_engine_unlock (engine);
  if (shows)
    GLASS_ENGINE_TELL (engine, outdated, 0);
  for (guint i = 0; i < events->len; i++)
    GLASS_ENGINE_TELL (engine, touched, &g_array_index (events, GlassEvent, i), TRUE);
  if (input.kind == GLASS_INPUT_TOUCH && input.touch.phase == GLASS_PHASE_DOWN && !is_taken)
    GST_DEBUG ("no glass takes the touch at %g, %g", input.touch.x, input.touch.y);
  return is_taken;
}
