/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The stated limits. Each is above anything real, and input past one is refused. */
#pragma once

#define GLASS_MAX_FRAME_PX 16384
#define GLASS_MAX_COORDINATE_PX 100000.0
#define GLASS_MAX_SCALE 64.0
#define GLASS_MAX_LENS_PT 1000.0
#define GLASS_MAX_ZOOM 16.0
#define GLASS_MAX_CHILDREN 256
#define GLASS_MAX_ITEMS 256
#define GLASS_MAX_TABS 16
#define GLASS_MAX_LABEL_BYTES 4096
#define GLASS_MAX_IMAGE_PX 8192
/* A line of text that is longer than an image is drawn at a lower resolution. */
#define GLASS_MAX_LINE_PX (8 * GLASS_MAX_IMAGE_PX)
#define GLASS_MAX_IMAGE_BYTES (512 << 20)
/* Glasses of one group that are near enough to merge into one outline. */
#define GLASS_MAX_MEMBERS 16
/* Regions that one glass follows, each with a copy of its own. Any more share those. */
#define GLASS_MAX_REGIONS 64
/* Glasses around one glass, through `inside`. */
#define GLASS_MAX_NESTING 16

#define GLASS_MAX_SCENE_BYTES (64 << 20)
#define GLASS_MAX_SCENE_LINE_BYTES (128 << 10)
#define GLASS_MAX_SCENE_GLASSES 1024
#define GLASS_MAX_SCENE_KEYFRAMES 2000000
#define GLASS_MAX_SCENE_TOUCHES 1000000
/* How many of a scene's mistakes are listed, and how many of its warnings. */
#define GLASS_MAX_SCENE_MISTAKES 100
#define GLASS_MAX_SCENE_S 1e7

#define GLASS_MAX_SUBTITLE_BYTES (64 << 20)
#define GLASS_MAX_CUES 100000
#define GLASS_MAX_CUES_SHOWN 8

/* One call of `apply`, and the values and touches of all calls that wait for their time. */
#define GLASS_MAX_COMMAND_BYTES (1 << 20)
#define GLASS_MAX_WAITING_COMMANDS 16384
