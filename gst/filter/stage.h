/* Brings the children, the scene file and live touches to the director, each from its own thread,
 * and posts what comes of them. Nothing is posted or notified under its locks. */
#pragma once

#include "compose/composer.h"
#include "filter/roster.h"
#include "scene/director.h"

typedef struct GlassStage GlassStage;

GlassStage *glass_stage_new (GstElement *filter, GlassRoster *roster);
void glass_stage_free (GlassStage *stage);

/* Reads the scene file. Returns FALSE after posting an error. */
gboolean glass_stage_start (GlassStage *stage);
void glass_stage_stop (GlassStage *stage);

/* Once started, it reads the file at once; if that fails, it warns and keeps the scene it has. */
void glass_stage_set_scene_file (GlassStage *stage, const char *path);
char *glass_stage_dup_scene_file (GlassStage *stage);

/* For the streaming thread. Fills in the moment's poses, which last until the next call, and its
 * scale where that is 0. Returns FALSE after posting an error. */
gboolean glass_stage_pose (GlassStage *stage, GlassFrameTime time, GlassMoment *moment);

/* As glass_director_touch (). */
gboolean glass_stage_touch (GlassStage *stage, GlassTouch touch);
void glass_stage_cancel_touches (GlassStage *stage);
