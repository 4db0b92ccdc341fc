/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Each glass in the screenshots of real apps, and how far ours is from it. */
#pragma once

#include "model/geometry.h"
#include "picture.h"

/* By the depth d inside the outline of a glass whose short side is h. Labels and icons are left
 * out. */
typedef enum {
  ZONE_FACE,      /* d > min (h / 4, 60 px) */
  ZONE_BAND,      /* From 4 px to there. */
  ZONE_RIM,       /* -2.5 px < d <= 4 px */
  ZONE_INDICATOR, /* With its edge. It is left out of the others. */
  N_ZONES
} Zone;

extern const char *const zone_names[N_ZONES];

typedef struct {
  const char *folder, *profile;
  double limits[N_ZONES]; /* In levels rms. */
} Release;

typedef struct {
  const Release *release;
  const char *file, *name;
  GlassRect rect;
  const char *glass; /* Its other properties. */

  /* The backdrop is a colour, or the file's `-bare` twin, or the straight blend of two rows. */
  float colour[3];
  gboolean has_bare;
  int rows[2];

  GlassRect indicator;
  float radius_px;  /* 0 is a capsule. */
  float scale;      /* 0 is 3. */
  GlassBox unknown; /* Left out: the backdrop is not known there, or the app draws on the rim. */
  double limits[N_ZONES]; /* Where one is not 0, the steps do not explain that zone, and it is held
                             to this. */
} Capture;

extern const Capture captures[];
extern const int n_captures;

typedef struct {
  double errors[N_ZONES]; /* In levels rms over R, G and B. NAN where the zone is empty. */
  double ink_fraction;    /* Of the glass, which was left out as labels and icons. */
  Picture *apples, *ours; /* Ours has Apple's labels and icons copied onto it. */
} Score;

/* FALSE where the screenshot is absent. `changes` are properties that replace the capture's own. */
gboolean capture_score (const Capture *capture, const char *changes, Score *score);

void score_clear (Score *score);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Score, score_clear)
