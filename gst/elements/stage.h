/* The filter's glasses, and their poses at a given time. */
#pragma once

#include "compose/composer.h"
#include "elements/child.h"

typedef struct GlassStage GlassStage;

/* `filter` is the children's parent and child proxy, and posts the errors. */
GlassStage *glass_stage_new (GstElement *filter);
void glass_stage_free (GlassStage *stage);

/* Any thread may call these three. A child is made when it is first asked for by number, and lasts
 * as long as the stage. */
GstGlassChild *glass_stage_child (GlassStage *stage, guint number);
GstGlassChild *glass_stage_nth_child (GlassStage *stage, guint index);
guint glass_stage_count_children (GlassStage *stage);

/* Fills in the moment's poses, for its canvas. They last until the next call. */
gboolean glass_stage_pose (GlassStage *stage, GstClockTime stream_time, GlassMoment *moment);
