/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Adds each record of a scene file to the scene. reader.c checks what depends on other lines. */
#pragma once

#include "scene/record.h"
#include "scene/scene.h"

typedef struct {
  GlassScene *scene;
  char *folder;
  gboolean loads_images;
  GArray *touches; /* As written. */
  guint scene_line, n_glass_records;
  guint anchor_line;              /* The last `animate` or `touch` with an anchor, or 0. */
  const GlassSceneTouch *fingers; /* Only for commands: see glass_scene_parse_commands (). */
} GlassParser;

/* A wrong record may leave some of itself in the scene, which is then refused as a whole. */
void glass_parser_read (GlassParser *parser, GlassRecord *record);
