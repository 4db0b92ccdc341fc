/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "state/check.h"

#include "scene/mistakes.h"

/* The state that a glass would have after the commands checked so far. */
typedef struct {
  gboolean exists;
  const char *inside;
} Known;

typedef struct {
  const GlassStore *store;
  GHashTable *known;
  GlassMistakes *mistakes;
  int n_added;
} Trial;

static Known *
find (Trial *trial, const char *name)
{
  Known *known = g_hash_table_lookup (trial->known, name);

  if (known)
    return known;

  const GlassEntry *entry = glass_store_find (trial->store, name);

  known = g_new (Known, 1);
  *known = (Known){glass_entry_exists (entry),
                   glass_entry_exists (entry) ? glass_entry_inside (entry) : NULL};
  g_hash_table_insert (trial->known, (char *) name, known);
  return known;
}

static const char *
inside_of (gpointer trial, const char *name)
{
  const char *inside = find (trial, name)->inside;

  return glass_has_text (inside) ? inside : NULL;
}

static void
require (Trial *trial, const char *name, guint line)
{
  Known *known = find (trial, name);

  if (!known->exists)
    glass_mistakes_add (
        trial->mistakes, line,
        "unknown glass \"%.60s\"; expected one of the scene's, a child that is set, "
        "or one that a glass record has added",
        name);
  known->exists = TRUE; /* So that it is reported only once. */
}

static void
follow (Trial *trial, const GlassEdit *edit)
{
  const char *name = edit->glass;
  Known *known = find (trial, name);

  if (edit->kind == GLASS_EDIT_ADD && !known->exists && trial->n_added++ == GLASS_MAX_SCENE_GLASSES)
    glass_mistakes_add (trial->mistakes, edit->line,
                        "too many glasses; expected at most %d that commands have added",
                        GLASS_MAX_SCENE_GLASSES);
  if (edit->kind != GLASS_EDIT_ADD && glass_child_number (name) < 0)
    require (trial, name, edit->line);
  known->exists = edit->kind != GLASS_EDIT_REMOVE;
  if (!known->exists || edit->property == GLASS_PROPERTY_INSIDE)
    known->inside = edit->ref;
}

static void
check_link (Trial *trial, const GlassEdit *edit)
{
  const char *name = edit->glass;

  if ((edit->property != GLASS_PROPERTY_INSIDE && edit->property != GLASS_PROPERTY_SOURCE) ||
      !glass_has_text (edit->ref) || !find (trial, name)->exists)
    return;
  require (trial, edit->ref, edit->line);
  glass_mistakes_check_nesting (trial->mistakes, edit->line, name, inside_of, trial);
}

gboolean
glass_check_commands (const GlassStore *store, const GlassScene *commands, const char *origin,
                      GError **error)
{
  g_autoptr (GHashTable) known = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  g_autoptr (GArray) mistakes = glass_mistakes_new ();
  Trial trial = {store, known, mistakes, store->n_added};
  const GlassEdit *edits = (GlassEdit *) commands->edits->data;

  /* A glass may be inside one that a later line of the same time adds. */
  for (guint i = 0, checked = 0; i < commands->edits->len; i++) {
    follow (&trial, &edits[i]);
    if (i + 1 == commands->edits->len || edits[i + 1].time_s != edits[i].time_s)
      while (checked <= i)
        check_link (&trial, &edits[checked++]);
  }
  return glass_mistakes_are_none (mistakes, origin, error);
}

gboolean
glass_check_scene (const GlassStore *store, const GlassScene *scene, const char *path,
                   GError **error)
{
  for (guint i = 0; i < scene->glasses->len; i++) {
    const GlassSceneGlass *glass = glass_scene_glass (scene, i);
    const char *names[] = {glass->settings.inside, glass->settings.source};

    for (guint n = 0; n < G_N_ELEMENTS (names); n++) {
      const GlassEntry *entry = glass_store_find (store, names[n]);

      if (names[n] && !glass_scene_find (scene, names[n]) &&
          !(entry && glass_child_number (names[n]) >= 0 && (entry->given || entry->bindings.bound)))
        return glass_scene_fail (error,
                                 "%s:%u: there is no glass \"%.60s\"; expected one of the scene's, "
                                 "or a child that is set",
                                 path, glass->line, names[n]);
    }
  }
  return TRUE;
}
