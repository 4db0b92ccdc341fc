/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "state/check.h"

#include "scene/mistakes.h"

/* A glass, as the commands so far would leave it. */
typedef struct {
  gboolean exists;
  char *inside; /* A GRefString. */
} Known;

typedef struct {
  GlassLookUpFunc look_up;
  gpointer data;
  GHashTable *known;
  GlassMistakes *mistakes;
} Trial;

static void
free_known (gpointer known)
{
  g_clear_pointer (&((Known *) known)->inside, g_ref_string_release);
  g_free (known);
}

static Known *
find (Trial *trial, const char *name)
{
  Known *known = g_hash_table_lookup (trial->known, name);

  if (known)
    return known;
  known = g_new0 (Known, 1);
  known->exists = trial->look_up (trial->data, name, &known->inside);
  g_hash_table_insert (trial->known, g_strdup (name), known);
  return known;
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
  known->exists = TRUE; /* Once is enough. */
}

static void
follow (Trial *trial, const char *name, const GlassKeyframe *keyframe, int *room)
{
  Known *known = find (trial, name);

  if (keyframe->kind == GLASS_KEYFRAME_ADD && !known->exists && --*room == -1)
    glass_mistakes_add (trial->mistakes, keyframe->line,
                        "too many glasses; expected at most %d that commands have added",
                        GLASS_MAX_SCENE_GLASSES);
  if (keyframe->kind != GLASS_KEYFRAME_ADD && glass_child_number (name) < 0)
    require (trial, name, keyframe->line);
  known->exists = keyframe->kind != GLASS_KEYFRAME_REMOVE;
  if (!known->exists || keyframe->property == GLASS_PROPERTY_INSIDE)
    g_clear_pointer (&known->inside, g_ref_string_release);
  if (keyframe->property == GLASS_PROPERTY_INSIDE && keyframe->refs[0])
    known->inside = g_ref_string_acquire (keyframe->refs[0]);
}

static void
check_link (Trial *trial, const char *name, const GlassKeyframe *keyframe)
{
  if ((keyframe->property != GLASS_PROPERTY_INSIDE &&
       keyframe->property != GLASS_PROPERTY_SOURCE) ||
      !glass_has_text (keyframe->refs[0]) || !find (trial, name)->exists)
    return;
  require (trial, keyframe->refs[0], keyframe->line);
  for (int depth = 0; glass_has_text (name = find (trial, name)->inside);)
    if (++depth > GLASS_MAX_NESTING) {
      glass_mistakes_add (
          trial->mistakes, keyframe->line,
          "inside leads in a circle or too deep; expected at most %d glasses around this one",
          GLASS_MAX_NESTING);
      return;
    }
}

gboolean
glass_commands_check (const GlassScene *batch, const char *origin, int room,
                      GlassLookUpFunc look_up, gpointer data, GError **error)
{
  g_autoptr (GHashTable) known =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_known);
  g_autoptr (GArray) mistakes = glass_mistakes_new ();
  Trial trial = {look_up, data, known, mistakes};
  const GlassKeyframe *keyframes = (GlassKeyframe *) batch->keyframes->data;

  /* A glass may be inside one that a later line of the same time adds. */
  for (guint i = 0, checked = 0; i < batch->keyframes->len; i++) {
    follow (&trial, glass_scene_glass (batch, keyframes[i].glass)->name, &keyframes[i], &room);
    if (i + 1 < batch->keyframes->len && keyframes[i + 1].time_s == keyframes[i].time_s)
      continue;
    for (; checked <= i; checked++)
      check_link (&trial, glass_scene_glass (batch, keyframes[checked].glass)->name,
                  &keyframes[checked]);
  }
  if (mistakes->len == 0)
    return TRUE;

  g_autofree char *list = glass_mistakes_list (mistakes, origin);

  g_set_error_literal (error, GLASS_SCENE_ERROR, 0, list);
  return FALSE;
}
