/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The inside of GlassChildren, which children.c and edits.c share. */
#pragma once

#include "filter/children.h"

/* For names that no scene has, as well. */
#define MAX_NAMES (GLASS_MAX_CHILDREN + 3 * GLASS_MAX_SCENE_GLASSES)
/* Of every glass that a command has added. They keep their order. */
#define ADDED_RANK (G_MAXINT - 1)

typedef struct {
  GstGlassChild *child;
  int rank;            /* Its place in the stack; G_MAXINT if it is no glass's name. */
  gboolean has_warned; /* That it is no glass's name. */
} Entry;

struct GlassChildren {
  GstElement *filter;
  GMutex lock;
  GArray *entries; /* By rank. */
  gboolean is_flowing;
  GlassScene *scene;
  guint64 last_birth;
  GlassFrameParams frame;
  GArray *captured; /* The streaming thread's copy of the entries. */
};

#define ENTRY(array, index) (&g_array_index (array, Entry, index))

/* These need the lock. The second takes a child that has no entry. */
Entry *glass_entries_find (GlassChildren *children, const char *name);
void glass_entries_add (GlassChildren *children, GstGlassChild *child, int rank);
void glass_entries_sort (GlassChildren *children);
