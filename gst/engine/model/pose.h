/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* One glass at one instant. Lengths are px of the frame as stored. */
#pragma once

#include "model/geometry.h"
#include "model/plan.h"
#include "model/settings.h"

/* The size of a glass with `fit-content`, and its change of content. Sizes are square px. */
typedef struct {
  GlassSize given; /* The `width` and `height` that it is heading for; NAN where not set. */
  GlassSize limit; /* The largest that the content may make it. */
  GlassSize goal;  /* The size that the content is set for, */
  GlassSize size;  /* and the one that it has on the way there. */
  float max_radius_px;
  float fade;           /* From the content of `before` (0) to the pose's own (1). */
  gboolean is_hurried;  /* The content changed again too soon for text to cross-fade. */
  GlassSettings before; /* Borrowed, and valid only during a fade. */
} GlassFitting;

/* The one number that a control's drag changes; see model/control.h. */
typedef struct {
  double value, target;
  double age_s;      /* How long it has been on its way to `target`. */
  double released_s; /* How long ago the finger lifted; negative while it is down. */
  double choice;     /* What has been chosen, eased by `choice_up` and `choice_down`. */
} GlassTravel;

/* What a transition does to all of a pose's parts: a point p is drawn at (x, y) + zoom p. */
typedef struct {
  float x, y, zoom_x, zoom_y;
  float roundness; /* From the body's own corners (0) to a capsule's (1). */
  float content;   /* The presence of all that is on the body or inside it, */
  float sigma_px;  /* and the blur of labels and icons. */
} GlassEntrance;

typedef struct {
  const char *name;
  gboolean is_copy;       /* It is there for a region that is followed. */
  GlassSettings settings; /* Its texts and images are borrowed. */
  GlassFitting fitting;   /* Needed before it is placed, if glass_settings_fit_content (). */

  /* glass_pose_place () fills in the rest from the settings; gestures may then change it. */
  GlassRect rect;           /* At rest: before swell and strain. */
  float radius_px;          /* In rows. May be over half the short side, which gives a capsule. */
  float swell;              /* Growth under a press, 0 to 1; a spring may overshoot. */
  float strain_x, strain_y; /* Gel, as size / unstrained size - 1. */
  GlassGlow glow;       /* A finger's light, on top of the even lift that `settings.press` gives. */
  float knob_x;         /* The centre of the part that travels, if there is one. */
  GlassTravel travel;   /* Kept by the controls that need it. */
  float scroll_pt;      /* How far its rows have scrolled. */
  GlassRect expanded;   /* Of a tab bar: `rect` as it is when not minimized, */
  float minimized;      /* and how far its ink has gone that way, from 0 to 1. */
  float pull_x, pull_y; /* How far it leans towards a finger, as fractions of its size. */
  float focus;          /* From 0 to 1, as the pointer or the keyboard comes to it, */
  int item;             /* and the item that they or a finger are on, from 1. */
  GlassRect source;     /* Of the glass that it opens out of. */
  float zoom, content_opacity; /* Below 1 while another glass opens out of it. */
  GlassEntrance entrance;
  GlassClips clips; /* The outlines of the glasses with `clip` that it is inside. */
  int rise;         /* Places that it is raised in the stack, as an open menu and its source are. */
} GlassPose;
