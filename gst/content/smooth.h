/* A cheap blur for work that is done once, not on every frame. */
#pragma once

#include <glib.h>

/* Nearly Gaussian, with a sigma of about `radius` + 0.5. Beyond the edge is the edge's value. */
void glass_smooth (float *values, int width, int height, int radius);
