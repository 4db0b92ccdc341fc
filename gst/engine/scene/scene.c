/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "scene/scene.h"

#include "content/asset.h"
#include "content/fonts.h"
#include "content/label.h"

static void
free_glass (gpointer data)
{
  GlassSceneGlass *glass = data;

  glass_settings_clear (&glass->settings);
  g_free (glass->name);
  g_free (glass);
}

GlassScene *
glass_scene_new (void)
{
  GlassScene *scene = g_atomic_rc_box_new0 (GlassScene);

  scene->glasses = g_ptr_array_new_with_free_func (free_glass);
  scene->by_name = g_hash_table_new (g_str_hash, g_str_equal);
  scene->edits = glass_edits_new ();
  scene->touches = g_array_new (FALSE, FALSE, sizeof (GlassSceneTouch));
  scene->images =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) glass_asset_release);
  return scene;
}

static void
clear_scene (gpointer data)
{
  GlassScene *scene = data;

  g_ptr_array_unref (scene->glasses);
  g_hash_table_unref (scene->by_name);
  g_array_unref (scene->edits);
  g_array_unref (scene->touches);
  g_hash_table_unref (scene->images);
  g_free (scene->warnings);
}

void
glass_scene_unref (GlassScene *scene)
{
  g_atomic_rc_box_release_full (scene, clear_scene);
}

GlassSceneGlass *
glass_scene_find (const GlassScene *scene, const char *name)
{
  return scene && name ? g_hash_table_lookup (scene->by_name, glass_name_canonical (name)) : NULL;
}

GlassSceneGlass *
glass_scene_mention (GlassScene *scene, const char *name, guint line)
{
  GlassSceneGlass *glass = glass_scene_find (scene, name);

  if (glass)
    return glass;
  glass = g_memdup2 (&(GlassSceneGlass){g_strdup (glass_name_canonical (name)), .first_line = line},
                     sizeof *glass);
  glass_settings_init (&glass->settings);
  g_ptr_array_add (scene->glasses, glass);
  g_hash_table_insert (scene->by_name, glass->name, glass);
  return glass;
}

void
glass_scene_add_edits (GlassScene *scene, GlassEdit model, GlassPropertySet properties,
                       const GlassSettings *values)
{
  GlassSceneGlass *glass = glass_scene_mention (scene, model.glass, model.line);

  glass->given |= properties;
  model.glass = glass->name;
  glass_edits_add (scene->edits, model, properties, values);
}

/* In a scene, a step comes first at its instant, so that it can say where a tween starts from.
 * Commands keep the order in which they were written. */
static int
by_start (gconstpointer first, gconstpointer second)
{
  const GlassEdit *a = first, *b = second;

  if (a->time_s != b->time_s || a->source != GLASS_SOURCE_SCENE)
    return (a->time_s > b->time_s) - (a->time_s < b->time_s);
  return (a->easing.ease != GLASS_EASE_STEP) - (b->easing.ease != GLASS_EASE_STEP);
}

void
glass_scene_sort (GlassScene *scene)
{
  g_array_sort (scene->edits, by_start);
}

/* Typesetting anything finds the font, which takes longer than a frame may. */
static void
load_font (const GlassSceneGlass *glass)
{
  if (!(glass->given & (GLASS_BIT (LABEL) | GLASS_BIT (SUBLABEL) | GLASS_BIT (TABS))))
    return;
  glass_fonts_hold ();
  glass_label_measure (&(GlassContentRequest){
      GLASS_CONTENT_LABEL, "A", .font_desc = glass->settings.font_desc, .font_pt = 1, .scale = 1});
  glass_fonts_release ();
}

void
glass_scene_prepare (const GlassScene *scene, const GlassFrameParams *frame)
{
  if (frame->width == 0)
    return;
  for (guint i = 0; i < scene->glasses->len; i++) {
    glass_wallpaper_prepare (glass_scene_glass (scene, i)->settings.wallpaper, frame);
    load_font (glass_scene_glass (scene, i));
  }
  for (guint i = 0; i < scene->edits->len; i++)
    if (glass_edits_at (scene->edits, i)->property == GLASS_PROPERTY_WALLPAPER)
      glass_wallpaper_prepare (glass_edits_at (scene->edits, i)->ref, frame);
}
