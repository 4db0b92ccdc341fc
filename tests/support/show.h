/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A glassfilter that plays a scene, for tests of motion. It posts `glass-frame`. */
#pragma once

#include "model/geometry.h"
#include "rig.h"

typedef struct {
  Rig *rig;
  char *folder, *path; /* Of the scene file. */
  GstVideoInfo info;
  GstBuffer *backdrop;
  GstBuffer *frame;     /* What came out last, */
  GstStructure *report; /* and its `glass-frame`. */
  int n_settled;        /* How many `glass-settled` there have been. */
  GString *heard;       /* Every other element message: "KIND NAME[ FIELD=VALUE]; " for each. */
} Show;

/* `scene` is the file's text, or NULL for none. The frames are RGBA and flat, at SHOW_GREY. */
#define SHOW_GREY 60
Show *show_new (int width, int height, const char *scene, const char *properties);
void show_free (Show *show);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Show, show_free)

/* Writes the scene file and sets `scene-file`. A negative length stands for all of the text. */
void show_load (Show *show, const char *scene, gssize length);
void show_set_backdrop (Show *show, const Picture *backdrop);

/* Pushes a frame, which must come out. */
void show_at (Show *show, double time_s);
/* Pushes a frame with a timestamp that need not be its stream time, or be there. */
void show_push (Show *show, GstClockTime timestamp);
/* Pushes frames at 60 fps, from just after the last for `duration_s`. */
void show_play (Show *show, double duration_s);
/* Flushes, and starts a segment whose timestamps are stream times. */
void show_seek (Show *show, double start_s, double stop_s, double rate);

/* Of the last frame. */
GlassRect show_rect (const Show *show, const char *name);
double show_field (const Show *show, const char *name, const char *field);
/* The centre of a lens, with the swell of its bar, which is `width` wide at rest, divided out. */
float show_unswollen_x (const Show *show, const char *name, const char *bar, float width);
float show_level (const Show *show, int x, int y); /* Green. */
char *show_checksum (const Show *show);
void show_assert_colour (const Show *show, int x, int y, float red, float green, float blue);
/* A child's property that is a double, such as "slider::value". */
double show_value (const Show *show, const char *path);

/* Emits the action signal, for finger 0. */
gboolean show_touch (Show *show, const char *phase, double x, double y);
/* Down and up, and then one frame. */
void show_tap (Show *show, double x, double y);

/* These send a sink's events, which need interactive=true. Spaces separate the keys' names. */
void show_press_keys (Show *show, const char *keys);
void show_hover (Show *show, double x, double y);
void show_button (Show *show, int button, gboolean is_down, double x, double y);
void show_turn_wheel (Show *show, double x, double y, double delta);

/* Asserts what has been heard since it was last called. */
void show_assert_heard (Show *show, const char *expected);

static inline float
rect_centre_x (GlassRect rect)
{
  return rect.x + rect.width / 2;
}
