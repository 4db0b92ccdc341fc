/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From a video sink's navigation events to touches. */
#pragma once

#include "filter/inputs.h"

void glass_navigation_drive (GstEvent *event, GlassInputs *inputs);
