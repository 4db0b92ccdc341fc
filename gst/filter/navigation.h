/* From a video sink's navigation events to touches. */
#pragma once

#include "filter/stage.h"

void glass_navigation_drive (GstEvent *event, GlassStage *stage);
