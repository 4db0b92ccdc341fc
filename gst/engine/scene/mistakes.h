/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What is wrong with a scene's text, collected so that one reading reports all of it. */
#pragma once

#include <glib.h>

#define GLASS_SCENE_ERROR (g_quark_from_static_string ("glass-scene-error"))

/* Sets a GLASS_SCENE_ERROR and returns FALSE. Quote the user's text as "%.60s". */
gboolean glass_scene_fail (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* A list of messages, each with its line. Free it with g_array_unref (). */
typedef GArray GlassMistakes;

GlassMistakes *glass_mistakes_new (void);

/* Keeps one more than GLASS_MAX_SCENE_MISTAKES, to know that there were more. */
void glass_mistakes_add (GlassMistakes *mistakes, guint line, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
void glass_mistakes_add_valist (GlassMistakes *mistakes, guint line, const char *format,
                                va_list arguments) G_GNUC_PRINTF (3, 0);
gboolean glass_mistakes_are_full (const GlassMistakes *mistakes);

/* The name of the glass that `name` is inside, or NULL. */
typedef const char *(*GlassInsideFunc) (gpointer data, const char *name);

/* Adds a mistake, and returns FALSE, if the glass is inside itself or too many others. */
gboolean glass_mistakes_check_nesting (GlassMistakes *mistakes, guint line, const char *name,
                                       GlassInsideFunc inside_of, gpointer data);

/* A line "PATH:LINE: message" for each, in the order of the file. NULL if there are none. */
char *glass_mistakes_list (GlassMistakes *mistakes, const char *path);
/* If there are any, that list becomes the error. */
gboolean glass_mistakes_are_none (GlassMistakes *mistakes, const char *path, GError **error);
