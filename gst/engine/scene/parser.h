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
  guint line, scene_line, n_glass_records;
  guint anchor_line; /* The last `animate` or `touch` with an anchor, or 0. */
  GlassMistakes *mistakes, *warnings;
  gboolean is_past_limit;
  const GlassSceneTouch *fingers; /* Only for commands: see glass_scene_parse_commands (). */
} GlassParser;

/* On failure the record's mistake is in `error`, or its mistakes are in `mistakes`. Other records
 * may still be read, to find theirs. */
gboolean glass_parser_read (GlassParser *parser, const GlassRecord *record, GError **error);
