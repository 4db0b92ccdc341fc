/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Adds each record of a scene file to the scene. What depends on other lines is left to scene.c. */
#pragma once

#include "scene/record.h"
#include "scene/scene.h"

#define GLASS_NOT_YET_MADE G_MAXUINT

/* A glass may be named before the line that makes it. */
typedef struct {
  guint id; /* What cues hold until all glasses are known. */
  guint first_line, index;
} GlassMention;

typedef struct {
  GlassScene *scene;
  char *folder;
  GlassImageCheck check;
  GHashTable *checked;  /* Images. */
  GHashTable *mentions; /* From a name to its GlassMention. */
  GArray *touches;      /* As written. */
  guint line, scene_line;
  guint anchor_line; /* The last with an anchor, or 0. */
} GlassParser;

gboolean glass_parser_read (GlassParser *parser, const GlassRecord *record, GError **error);
