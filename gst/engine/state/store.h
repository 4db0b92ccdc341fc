/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The settings of each named glass: the scene's record, and the values that live edits have set.
 * An edit takes effect here at once, so memory does not grow while no frame comes. The caller
 * locks. */
#pragma once

#include "motion/tween.h"
#include "scene/scene.h"
#include "state/bindings.h"

/* The timing of a live edit that no frame has collected yet. transitions.c makes a tween of it. */
typedef struct {
  /* Without its value, which is in the entry. Its time counts from the next frame, and is negative
   * for a command that fell due between two frames. */
  GlassEdit edit;
  double waited_s;         /* Since the command was given. */
  GlassMotionState from;   /* The value that was set before it, unless `is_from_screen`. */
  gboolean follows_unseen; /* It starts where a move ended that no frame has shown. */
  gboolean is_from_screen; /* `from` is the value and the speed that the last frame showed. */
} GlassMove;

typedef struct {
  char *name;                    /* A GRefString. */
  const GlassSceneGlass *record; /* In the store's scene, or NULL. */
  GlassSettings values;          /* Only those in `given` count. */
  GlassPropertySet given;
  GlassBindings bindings;
  GlassMove moves[GLASS_PROPERTY_END]; /* Only those in `moved` count. */
  GlassPropertySet moved;

  gboolean is_added, is_removed; /* By a command. */
  gboolean needs_no_warning;     /* Do not warn that it has values but no glass. */
  gboolean is_restoring;         /* See glass_store_mark (). */
  guint64 birth;                 /* Changes when a command adds or removes the glass. */
  guint64 version;               /* Changes with anything else. */
} GlassEntry;

typedef enum {
  GLASS_NOTICE_CHANGED, /* A property was set. */
  GLASS_NOTICE_ADDED,   /* The name has been given a place in the stack. */
  GLASS_NOTICE_REMOVED, /* A command has taken that place away. */
  GLASS_NOTICE_DROPPED, /* It has lost its place because the new scene does not have it. */
} GlassNoticeKind;

/* Something to tell the application once the lock is released. */
typedef struct {
  GlassNoticeKind kind;
  char *name; /* A GRefString. */
  GlassProperty property;
} GlassNotice;

typedef struct {
  GlassScene *scene;   /* May be NULL. */
  GPtrArray *entries;  /* From the bottom of the stack up, and then the names that have no place. */
  GHashTable *by_name; /* Owns the entries. */
  guint64 version;     /* Changes with that of any entry. */
  int n_added;
  GArray *notices; /* Appended to, and NULL when there are none. */
} GlassStore;

void glass_store_init (GlassStore *store);
void glass_store_clear (GlassStore *store);

/* NULL if nothing has named it. */
GlassEntry *glass_store_find (const GlassStore *store, const char *name);
/* The same, but it makes the entry, since a later scene may have that name. NULL past the limit. */
GlassEntry *glass_store_mention (GlassStore *store, const char *name);
/* Marks an entry that has been changed. */
void glass_store_touch (GlassStore *store, GlassEntry *entry);

/* Takes a reference, and returns that of the scene before. `restores` brings back the scene's
 * glasses that commands have removed. */
GlassScene *glass_store_set_scene (GlassStore *store, GlassScene *scene, gboolean restores);
/* Carries out a live edit that was due `late_s` before the next frame. Returns FALSE if it cannot
 * change the picture. */
gboolean glass_store_edit (GlassStore *store, const GlassEdit *edit, double late_s);

/* Says whether anything counts as set on the entry, for an editor that writes saved properties back
 * in any order. With FALSE, a property that has or is given the value that it would have anyway
 * does not count. That lasts until a frame finds something set. */
void glass_store_mark (GlassStore *store, GlassEntry *entry, gboolean is_set);

/* Whether it has a place in the stack, even if it is not drawn. */
gboolean glass_entry_has_place (const GlassEntry *entry);
/* Whether it is a glass that is drawn. `entry` may be NULL. */
gboolean glass_entry_exists (const GlassEntry *entry);
/* What its properties read as. The settings borrow from the entry and its record. */
void glass_entry_read (const GlassEntry *entry, GlassSettings *settings);
const char *glass_entry_inside (const GlassEntry *entry);

/* A copy for use outside the lock. Its record is good only with the scene. */
GlassEntry *glass_entry_copy (const GlassEntry *entry);
void glass_entry_free (gpointer entry);
