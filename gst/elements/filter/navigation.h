/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From a video sink's navigation events to touches. */
#pragma once

#include "engine.h"

void glass_navigation_drive (GstEvent *event, GlassEngine *engine);
