/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "fit/rim.h"

#include "spread.h"

/* All authored. */
#define N_POINTS 24
/* Apple's corners are continuous, and leave a side before an arc would: its ends are not read. */
#define READ_FRACTION 0.7f
#define STEP_PX 0.5f
#define MAX_STEPS 32
#define N_SNAPS 3
#define CAPSULE_FRACTION 0.88
#define N_SIDE_POINTS 12
#define MIDDLE_FRACTION 0.5f
#define OTHER_HUE_LEVELS 24

/* Authored, with room to spare around what screenshots of iOS 26 and 27 show. */
#define FAINTEST_LINE_LEVELS 0.9f
#define EVEN_DEPTH_PT 2.75 /* Short of a tab bar's indicator. */
#define MAX_FACE_SLOPE 0.5f
#define MAX_IMBALANCE 0.6f
#define MAX_EVENNESS 0.66f
#define MIN_DIAGONAL 0.11f
#define FAINTEST_CONTOUR_LEVELS 4
#define CLEAR_CONTOUR_LEVELS 20
#define BRIGHT_LEVEL 180
#define NOISE_LEVELS 1.5f
#define CLIPPED_HEADROOM 0.4f

/* The typical level at each depth along one part, less the face's. */
typedef struct {
  int n_steps; /* Either side of the outline. */
  float face;
  float levels[2 * MAX_STEPS + 1];
} Profile;

static float
face_depth_px (const Luma *luma)
{
  return MIN (luma->scale + 1.5, STEP_PX * MAX_STEPS / 2);
}

static EdgePoint
point_along (const Outline *outline, OutlinePart part, int index)
{
  return outline_point (outline, part, READ_FRACTION * ((2 * index + 1.0f) / N_POINTS - 1));
}

static Profile
read_profile (const Luma *luma, const Outline *outline, OutlinePart part)
{
  Profile profile = {2 * face_depth_px (luma) / STEP_PX};
  EdgePoint points[N_POINTS];
  float faces[N_POINTS], values[N_POINTS];

  for (int i = 0; i < N_POINTS; i++) {
    points[i] = point_along (outline, part, i);
    values[i] = faces[i] = luma_inside (luma, points[i], face_depth_px (luma));
  }
  profile.face = midmean (values, N_POINTS);
  for (int step = -profile.n_steps; step <= profile.n_steps; step++) {
    for (int i = 0; i < N_POINTS; i++)
      values[i] = luma_inside (luma, points[i], step * STEP_PX) - faces[i];
    profile.levels[MAX_STEPS + step] = midmean (values, N_POINTS);
  }
  return profile;
}

static float
level_at (const Profile *profile, float depth_px)
{
  int step = lroundf (depth_px / STEP_PX);

  return profile->levels[MAX_STEPS + CLAMP (step, -profile->n_steps, profile->n_steps)];
}

static float
outer_level (const Profile *profile)
{
  return profile->levels[MAX_STEPS - profile->n_steps];
}

static float
rise_at (const Profile *profile, float depth_px)
{
  return level_at (profile, depth_px + 0.5f) - level_at (profile, depth_px - 0.5f);
}

static float
middle_of_rise_px (const Profile *profile, float depth_px)
{
  float sum = 0, weights = 0;

  for (int step = -2; step <= 2; step++) {
    float weight = MAX (rise_at (profile, depth_px + step * STEP_PX), 0);

    sum += weight * step * STEP_PX;
    weights += weight;
  }
  return weights > 0 ? depth_px + sum / weights : 0;
}

/* How far the colour at a depth is from every shade of the backdrop's, in levels. */
static float
hue_levels (const Luma *luma, EdgePoint point, float depth_px, const float backdrop[3])
{
  float colour[3], squares = 0, shared = 0, backdrop_squares = 1;

  luma_colour_inside (luma, point, depth_px, colour);
  for (int c = 0; c < 3; c++) {
    squares += colour[c] * colour[c];
    shared += colour[c] * backdrop[c];
    backdrop_squares += backdrop[c] * backdrop[c];
  }
  return sqrtf (MAX (squares - shared * shared / backdrop_squares, 0));
}

/* Tinted glass may be no brighter than its backdrop, and a contour then passes for its edge. But a
 * contour is only a shade of the backdrop, so the outline is where the hue changes. NAN if it does
 * so by less than `min_levels`. */
static float
hue_edge_depth_px (const Luma *luma, const Outline *outline, OutlinePart part, float min_levels)
{
  Profile profile = {2 * face_depth_px (luma) / STEP_PX};
  EdgePoint points[N_POINTS];
  float backdrops[N_POINTS][3], values[N_POINTS], steepest = 0;

  for (int i = 0; i < N_POINTS; i++) {
    points[i] = point_along (outline, part, i);
    luma_colour_inside (luma, points[i], -face_depth_px (luma), backdrops[i]);
    values[i] = hue_levels (luma, points[i], face_depth_px (luma), backdrops[i]);
  }
  if (midmean (values, N_POINTS) < min_levels)
    return NAN;
  for (int step = -profile.n_steps; step <= profile.n_steps; step++) {
    for (int i = 0; i < N_POINTS; i++)
      values[i] = hue_levels (luma, points[i], step * STEP_PX, backdrops[i]);
    profile.levels[MAX_STEPS + step] = midmean (values, N_POINTS);
    steepest = MAX (steepest, rise_at (&profile, (step - 1) * STEP_PX));
  }
  /* The line is paler than the face, so the hue may rise again further in. */
  for (int step = -profile.n_steps; step < profile.n_steps; step++)
    if (rise_at (&profile, step * STEP_PX) >=
        MAX (steepest / 2, rise_at (&profile, (step + 1) * STEP_PX)))
      return middle_of_rise_px (&profile, step * STEP_PX);
  return NAN;
}

/* The level steps up at the outline, from the backdrop or a dark contour to the line. Where the
 * backdrop is brighter than the line, the outline is where the level begins to fall. */
static float
edge_depth_px (const Luma *luma, const Outline *outline, OutlinePart part)
{
  Profile profile = read_profile (luma, outline, part);
  int reach = profile.n_steps / 2;
  float rise = 0, fall = 0, fall_px = 0, depth_px = 0;
  float min_hue_levels = MAX (OTHER_HUE_LEVELS, -outer_level (&profile));
  float hue_px = luma->picture ? hue_edge_depth_px (luma, outline, part, min_hue_levels) : NAN;

  if (!isnan (hue_px))
    return hue_px;
  for (int step = -reach; step <= reach; step++) {
    if (-rise_at (&profile, step * STEP_PX) > fall) {
      fall_px = step * STEP_PX;
      fall = -rise_at (&profile, fall_px);
    }
    if (rise_at (&profile, step * STEP_PX) > rise) {
      depth_px = step * STEP_PX;
      rise = rise_at (&profile, depth_px);
    }
  }
  /* A lesser rise well inside the fall is something on the glass. */
  if (rise < fall && depth_px > fall_px + MAX (0.9 * luma->scale, 2))
    rise = 0;
  for (int step = -reach; step <= reach && rise < 0.2f * fall; step++)
    if (-rise_at (&profile, step * STEP_PX) > 0.7f * fall)
      return step * STEP_PX;
  return middle_of_rise_px (&profile, depth_px);
}

Outline
rim_snap (const Luma *luma, Outline outline)
{
  for (int round = 0; round < N_SNAPS; round++) {
    float left = edge_depth_px (luma, &outline, PART_LEFT);
    float top = edge_depth_px (luma, &outline, PART_TOP);
    float right = edge_depth_px (luma, &outline, PART_RIGHT);
    float bottom = edge_depth_px (luma, &outline, PART_BOTTOM), corners[4];

    outline = (Outline){outline.x + left, outline.y + top, MAX (outline.width - left - right, 2),
                        MAX (outline.height - top - bottom, 2), outline.radius};
    outline.radius = MIN (outline.radius, outline_short_side (outline) / 2);
    for (int i = 0; i < 4; i++)
      corners[i] = edge_depth_px (luma, &outline, 2 * i + 1);
    outline.radius = MAX (outline.radius + midmean (corners, 4) / (G_SQRT2 - 1), 0);
  }
  if (outline.radius > CAPSULE_FRACTION * outline_short_side (outline) / 2)
    outline.radius = outline_short_side (outline) / 2;
  return outline;
}

/* Where the backdrop is the brighter, the outermost pixels may owe their level to it. */
static float
line_levels (const Profile *profile)
{
  return level_at (profile,
                   rise_at (profile, 0) < 0 && level_at (profile, -1) > level_at (profile, 1) ? 1.5f
                                                                                              : 1);
}

static float
contour_levels (const Profile *profile)
{
  return MIN (outer_level (profile), 0) - MIN (level_at (profile, -0.5f), level_at (profile, -1));
}

/* On a white page, compression leaves nothing of the line. iOS 27's dark contour stays, and is
 * darker at the sides than at the top and the bottom. */
static gboolean
has_contour (const Profile profiles[N_PARTS])
{
  float beside =
      MIN (contour_levels (&profiles[PART_LEFT]), contour_levels (&profiles[PART_RIGHT]));

  for (int part = 0; part < N_PARTS; part++) {
    float levels = contour_levels (&profiles[part]);

    if (profiles[part].face < RIM_CLIPPED_FACE_LEVEL || levels < FAINTEST_CONTOUR_LEVELS ||
        (part % 4 == 2 && levels > MAX_EVENNESS * beside))
      return FALSE;
  }
  return TRUE;
}

/* Over a bright backdrop, a contour shows at both sides or at neither. */
static gboolean
has_odd_contour (const Profile *left, const Profile *right)
{
  float one = contour_levels (left), other = contour_levels (right);

  return MIN (left->face + outer_level (left), right->face + outer_level (right)) > BRIGHT_LEVEL &&
         MAX (one, other) > CLEAR_CONTOUR_LEVELS && MIN (one, other) < FAINTEST_CONTOUR_LEVELS;
}

static const char *
why_not_glass (const Luma *luma, const Profile profiles[N_PARTS])
{
  float lines[N_PARTS], strongest = 0, weakest_axis = INFINITY, strongest_axis = 0,
                        diagonal = -INFINITY;
  gboolean is_clipped = TRUE;

  for (int part = 0; part < N_PARTS; part++) {
    lines[part] = line_levels (&profiles[part]);
    strongest = MAX (strongest, lines[part]);
  }
  for (int part = 0; part < N_PARTS; part += 2) {
    const Profile *profile = &profiles[part];
    float line = MAX (lines[part], rise_at (profile, 0) > 0 ? level_at (profile, 0.5f) : 0);
    float headroom = 255 - profile->face;
    float slope = fabsf (level_at (profile, EVEN_DEPTH_PT * luma->scale));

    if (slope > MAX_FACE_SLOPE * (part % 4 ? line : strongest) + NOISE_LEVELS)
      return "has no even face";
    if (part % 4 == 0)
      continue;
    if (line < MAX (FAINTEST_LINE_LEVELS, headroom / RIM_HEADROOM_DIVISOR))
      return "has no line at its top and bottom";
    is_clipped &= profile->face >= RIM_CLIPPED_FACE_LEVEL && line >= CLIPPED_HEADROOM * headroom;
  }
  for (int part = 0; part < N_PARTS / 2; part++) {
    float one = lines[part], other = lines[part + N_PARTS / 2];

    if (fabsf (one - other) > MAX_IMBALANCE * strongest + NOISE_LEVELS)
      return "is not lit alike on opposite parts";
    weakest_axis = MIN (weakest_axis, one + other);
    strongest_axis = MAX (strongest_axis, one + other);
    if (part % 2)
      diagonal = MAX (diagonal, MIN (one, other));
  }
  if (has_odd_contour (&profiles[PART_LEFT], &profiles[PART_RIGHT]))
    return "has a contour at one side only";
  if (diagonal < MIN_DIAGONAL * strongest)
    return "has a line that does not go round its corners";
  /* A line that reaches white is the same wherever it is lit from. */
  return is_clipped || weakest_axis <= MAX_EVENNESS * strongest_axis ? NULL : "has a border";
}

gboolean
rim_is_glass (const Luma *luma, Outline outline)
{
  Profile profiles[N_PARTS];

  for (int part = 0; part < N_PARTS; part++)
    profiles[part] = read_profile (luma, &outline, part);

  const char *objection = has_contour (profiles) ? NULL : why_not_glass (luma, profiles);

  g_debug ("<%.1f,%.1f,%.1f,%.1f>, radius %.0f, %s", outline.x, outline.y, outline.width,
           outline.height, outline.radius, objection ? objection : "has the rim of glass");
  return !objection;
}

RimSide
rim_read_side (const Luma *luma, const Outline *outline, OutlinePart side)
{
  float rises[N_SIDE_POINTS], lines[N_SIDE_POINTS];

  for (int i = 0; i < N_SIDE_POINTS; i++) {
    float along = MIDDLE_FRACTION * ((2 * i + 1.0f) / N_SIDE_POINTS - 1);
    EdgePoint point = outline_point (outline, side, along);
    float level = luma_inside (luma, point, MIN (luma->scale / 2, 1));

    rises[i] = level - luma_inside (luma, point, -1);
    lines[i] = level - luma_inside (luma, point, face_depth_px (luma));
  }
  return (RimSide){midmean (rises, N_SIDE_POINTS), midmean (lines, N_SIDE_POINTS)};
}
