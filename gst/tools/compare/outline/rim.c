/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "outline/rim.h"

/* All authored. */
#define N_POINTS 24
#define CROSSING_POINTS (4 * N_POINTS)
/* Apple's corners are continuous, and leave a side before an arc would: its ends are not read. */
#define READ_FRACTION 0.7f
#define STEP_PX 0.5f
#define MAX_STEPS 32
#define N_SNAPS 2
#define CAPSULE_FRACTION 0.88
#define LONGEST_SNAP_PT 1.6
#define OTHER_HUE_LEVELS 24

/* Authored, with room to spare around what screenshots of iOS 26 and 27 show. */
#define FAINTEST_LINE_LEVELS 0.9f
#define FAINTEST_SLOPE_LEVELS 8 /* Of a line that is darker than the backdrop. */
#define RINGING 0.08f /* What scaling leaves inside a dark shape, of the step to its backdrop. */
#define BLACK_RINGING 0.4f
#define MIN_LINE_FRACTION 0.03f /* Of the way from the face to white. */
#define CLIPPED_FACE_LEVEL 236
#define EVEN_DEPTH_PT 2.75 /* Short of a tab bar's indicator. */
#define MAX_FACE_SLOPE 0.5f
#define MAX_IMBALANCE 0.6f
#define MAX_EVENNESS 0.66f
#define MIN_DIRECTEDNESS 0.5f
#define MIN_DIAGONAL 0.11f
/* Only black glass has a stronger line. The strokes of ink do, and are lopsided or have no face. */
#define STRONG_LINE_LEVELS 100
#define STRONG_IMBALANCE 0.2f
#define FAINTEST_CONTOUR_LEVELS 4
#define CLEAR_CONTOUR_LEVELS 20
#define RING_LEVELS 45
#define BRIGHT_LEVEL 180
#define NOISE_LEVELS 1.5f
#define CLIPPED_HEADROOM 0.4f
#define WHITE_PAGE_LEVEL 222
#define SHADOW_REACH_PT 15
#define SHADED_PARTS 4
/* Fractions of the level, over each half of that reach. */
#define FAINTEST_SHADOW 0.002f
#define DEEPEST_SHADOW 0.07f
#define STEEPEST_SHADOW 5 /* One half's rise, as a multiple of the other's. */
#define ROUNDED_PT 20
#define LENS_SHAPE 1.2
#define PANEL_PT 100
#define WIDEST_MENU_PT 330
#define PANEL_RADIUS_PT 28 /* A grouped list has 26, and a menu 32. */
#define UNEVEN_LEVELS 3
#define VARIED_LEVELS 40

#define GREY 3 /* In place of a channel. */

/* The typical level at each depth along one part, less the face's. */
typedef struct {
  EdgePoint points[N_POINTS];
  int n_steps; /* Either side of the outline. */
  float face, noise;
  float levels[2 * MAX_STEPS + 1];
} Profile;

/* The level at `depth_px` inside each point, interpolated: that of a channel, or of the luma. */
static inline void
read_levels (const Luma *luma, int channel, const EdgePoint *points, float depth_px,
             float levels[restrict N_POINTS])
{
  int last_x = luma->stride - 1, last_y = luma->box.y1 - luma->box.y0 - 1;
  int step = channel == GREY ? 1 : 4;
  gsize stride = channel == GREY ? luma->stride : 4 * luma->picture->width;
  const guint8 *plane = channel == GREY
                            ? luma->levels
                            : picture_at (luma->picture, luma->box.x0, luma->box.y0) + channel;

  for (int i = 0; i < N_POINTS; i++) {
    float x = CLAMP (points[i].x - depth_px * points[i].normal_x - 0.5f - luma->box.x0, 0, last_x);
    float y = CLAMP (points[i].y - depth_px * points[i].normal_y - 0.5f - luma->box.y0, 0, last_y);
    int column = x, row = y, next = column < last_x ? step : 0;
    const guint8 *above = plane + row * stride + column * step;
    const guint8 *below = row < last_y ? above + stride : above;
    float upper = above[0] + (x - column) * (above[next] - above[0]);
    float lower = below[0] + (x - column) * (below[next] - below[0]);

    levels[i] = upper + (y - row) * (lower - upper);
  }
}

/* The typical level at one depth, less `from`. */
static float
typical_step (const Luma *luma, const EdgePoint *points, float depth_px, const float from[N_POINTS])
{
  float levels[N_POINTS];

  read_levels (luma, GREY, points, depth_px, levels);
  for (int i = 0; i < N_POINTS; i++)
    levels[i] -= from[i];
  return midmean (levels, N_POINTS);
}

static float
face_depth_px (const Luma *luma)
{
  return MIN (luma->scale + 1.5, STEP_PX * MAX_STEPS / 2);
}

static Profile
read_profile (const Luma *luma, const Outline *outline, int part)
{
  Profile profile = {.n_steps = 2 * face_depth_px (luma) / STEP_PX, .noise = luma->noise_levels};
  float faces[N_POINTS];

  for (int i = 0; i < N_POINTS; i++)
    profile.points[i] = outline_point (outline, part * N_POINTS + i, N_POINTS, READ_FRACTION);
  read_levels (luma, GREY, profile.points, face_depth_px (luma), faces);
  for (int step = -profile.n_steps; step <= profile.n_steps; step++)
    profile.levels[MAX_STEPS + step] = typical_step (luma, profile.points, step * STEP_PX, faces);
  profile.face = midmean (faces, N_POINTS);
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

/* How far the colour at a depth typically is from every shade of the backdrop's, in levels. */
static float
hue_levels (const Luma *luma, const EdgePoint *points, float depth_px, float backdrop[3][N_POINTS])
{
  float colour[3][N_POINTS], levels[N_POINTS];

  for (int c = 0; c < 3; c++)
    read_levels (luma, c, points, depth_px, colour[c]);
  for (int i = 0; i < N_POINTS; i++) {
    float squares = 0, shared = 0, backdrop_squares = 1;

    for (int c = 0; c < 3; c++) {
      squares += colour[c][i] * colour[c][i];
      shared += colour[c][i] * backdrop[c][i];
      backdrop_squares += backdrop[c][i] * backdrop[c][i];
    }
    levels[i] = sqrtf (MAX (squares - shared * shared / backdrop_squares, 0));
  }
  return midmean (levels, N_POINTS);
}

/* Tinted glass may be no brighter than its backdrop, and a contour then passes for its edge. But a
 * contour is only a shade of the backdrop, so the outline is where the hue changes. NAN if it does
 * so by less than `min_levels`. */
static float
hue_edge_depth_px (const Luma *luma, Profile profile, float min_levels)
{
  float backdrop[3][N_POINTS], steepest = 0;

  for (int c = 0; c < 3; c++)
    read_levels (luma, c, profile.points, -face_depth_px (luma), backdrop[c]);
  if (hue_levels (luma, profile.points, face_depth_px (luma), backdrop) < min_levels)
    return NAN;
  for (int step = -profile.n_steps; step <= profile.n_steps; step++) {
    profile.levels[MAX_STEPS + step] = hue_levels (luma, profile.points, step * STEP_PX, backdrop);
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
edge_depth_px (const Luma *luma, const Outline *outline, int part)
{
  Profile profile = read_profile (luma, outline, part);
  int reach = profile.n_steps / 2;
  float rise = 0, fall = 0, fall_px = 0, depth_px = 0, peak = 0;

  for (int step = -reach; step <= reach; step++)
    peak = MAX (peak, level_at (&profile, step * STEP_PX));

  /* A line that is brighter than both its sides needs no help from the hue. */
  float hue_px =
      peak < MAX (outer_level (&profile), 0) + FAINTEST_SLOPE_LEVELS
          ? hue_edge_depth_px (luma, profile, MAX (OTHER_HUE_LEVELS, -outer_level (&profile)))
          : NAN;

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
rim_snap (const Luma *luma, Outline rough)
{
  static const int sides[4] = {PART_LEFT, PART_TOP, PART_RIGHT, PART_BOTTOM};
  double longest_px = LONGEST_SNAP_PT * luma->scale + 0.5;
  Outline outline = rough;

  /* The line has two edges, and the inner one may have been found. */
  for (int side = 0; side < 4; side++)
    outline = outline_with_side_out (outline, side, luma->scale / 2);
  rough = outline;
  for (int round = 0; round < N_SNAPS; round++) {
    Outline before = outline;
    float corners[4];

    /* An edge that is further away is another one, or noise. */
    for (int side = 0; side < 4; side++) {
      Outline moved =
          outline_with_side_out (outline, side, -edge_depth_px (luma, &before, sides[side]));

      if (fabs (outline_side (moved, side) - outline_side (rough, side)) <= longest_px)
        outline = moved;
    }
    for (int i = 0; i < 4; i++)
      corners[i] = edge_depth_px (luma, &outline, 2 * i + 1);
    outline.radius = CLAMP (outline.radius + midmean (corners, 4) / (G_SQRT2 - 1),
                            MAX (rough.radius - 3 * longest_px, 0), rough.radius + 3 * longest_px);
    outline.radius = MIN (outline.radius, outline_short_side (outline) / 2);
  }
  if (outline.radius > CAPSULE_FRACTION * outline_short_side (outline) / 2)
    outline.radius = outline_short_side (outline) / 2;
  return outline;
}

/* Where the backdrop is the brighter, the outermost pixels may owe their level to it. */
static float
line_levels (const Profile *profile)
{
  gboolean is_outshone = rise_at (profile, 0) < 0 && level_at (profile, -1) > level_at (profile, 1);

  return (level_at (profile, 1) + level_at (profile, is_outshone ? 1.5f : 1)) / 2;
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

    if (profiles[part].face < CLIPPED_FACE_LEVEL || levels < FAINTEST_CONTOUR_LEVELS ||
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

static gboolean
is_lit (const Profile *profile)
{
  float line = MAX (line_levels (profile), rise_at (profile, 0) > 0 ? level_at (profile, 0.5f) : 0);
  float outer = outer_level (profile);
  /* Black on white rings most, and black glass has the strongest line. */
  float ringing = profile->face < RINGING * outer ? BLACK_RINGING : RINGING;

  return line >= MAX (FAINTEST_LINE_LEVELS + profile->noise,
                      MIN_LINE_FRACTION * (255 - profile->face)) &&
         line >= MIN (MAX (FAINTEST_SLOPE_LEVELS, ringing * outer), outer);
}

/* One part may break each rule, since a badge, a finger or the backdrop can hide the line. A blur
 * leaves something like a line of a brighter backdrop, so more is asked of one that is no peak. */
static const char *
why_no_line (const Luma *luma, const Outline *outline, const Profile profiles[N_PARTS])
{
  float lines[N_PARTS], strongest = 0, axes[N_PARTS / 2];
  int n_sloping = 0, n_unlike = 0, n_clipped = 0, n_ringed = 0;
  int n_lit = is_lit (&profiles[PART_TOP]) + is_lit (&profiles[PART_BOTTOM]);
  gboolean is_peak = n_lit == 2, is_directed = FALSE;

  for (int part = 0; part < N_PARTS; part++) {
    lines[part] = line_levels (&profiles[part]);
    strongest = MAX (strongest, lines[part]);
    n_ringed += contour_levels (&profiles[part]) >= RING_LEVELS;
    is_peak &= part % 4 != 2 ||
               lines[part] >= MAX (outer_level (&profiles[part]), 0) + FAINTEST_SLOPE_LEVELS;
  }
  for (int part = 0; part < N_PARTS; part += 2) {
    const Profile *profile = &profiles[part];

    n_sloping += fabsf (level_at (profile, EVEN_DEPTH_PT * luma->scale)) >
                 MAX_FACE_SLOPE * strongest + NOISE_LEVELS;
    n_clipped += profile->face >= CLIPPED_FACE_LEVEL && is_lit (profile) &&
                 lines[part] >= CLIPPED_HEADROOM * (255 - profile->face);
  }
  for (int part = 0; part < N_PARTS / 2; part++) {
    float one = lines[part], other = lines[part + N_PARTS / 2];

    n_unlike += fabsf (one - other) >
                (strongest > STRONG_LINE_LEVELS ? STRONG_IMBALANCE : MAX_IMBALANCE) * strongest +
                    NOISE_LEVELS;
    axes[part] = is_peak ? MAX (one, other) : (one + other) / 2;
  }
  /* Light from one direction tells the sides apart, or else the diagonals. */
  for (int i = 0; i < 2; i++)
    is_directed |= fabsf (axes[i] - axes[i + 2]) >= MIN_DIRECTEDNESS * strongest;
  if (n_lit + (is_lit (&profiles[PART_LEFT]) && is_lit (&profiles[PART_RIGHT])) < 2)
    return "has no line at its top and bottom";
  if (n_ringed > N_PARTS / 2)
    return "has a dark ring, as a touch marker does";
  if (n_sloping > 1 || MIN (strongest, profiles[PART_TOP].face) > STRONG_LINE_LEVELS)
    return "has no even face";
  if (has_odd_contour (&profiles[PART_LEFT], &profiles[PART_RIGHT]))
    return "has a contour at one side only";
  /* A line that reaches white is the same wherever it is lit from. */
  if (n_clipped >= 3)
    return NULL;
  if (n_unlike > 1 + is_peak)
    return "is not lit alike on opposite parts";
  /* A slanted line of one pixel is lost in the contour beside it. */
  if (!is_peak &&
      MAX (MIN (lines[1], lines[5]), MIN (lines[3], lines[7])) < MIN_DIAGONAL * strongest &&
      (luma->scale >= 1.5 || contour_levels (&profiles[PART_LEFT]) < FAINTEST_CONTOUR_LEVELS))
    return "has a line that does not go round its corners";
  /* A menu's line is nearly even. */
  return is_directed || (is_peak && outline->width <= WIDEST_MENU_PT * luma->scale &&
                         outline->radius >= PANEL_RADIUS_PT * luma->scale &&
                         outline_short_side (*outline) >= PANEL_PT * luma->scale)
             ? NULL
             : "has a border";
}

/* The page grows lighter over both halves of a shadow's reach, where an edge would do so in one. */
static gboolean
is_shaded (const Luma *luma, const Profile *profile, float reach_px)
{
  float near[N_POINTS], middle[N_POINTS], near_px = -face_depth_px (luma) - luma->noise_levels / 2;

  read_levels (luma, GREY, profile->points, near_px, near);
  read_levels (luma, GREY, profile->points, near_px - reach_px / 2, middle);

  float first = typical_step (luma, profile->points, near_px - reach_px / 2, near);
  float second = typical_step (luma, profile->points, near_px - reach_px, middle);
  float level = midmean (near, N_POINTS);

  return MIN (first, second) >
             MAX (FAINTEST_SHADOW * level, MAX (first, second) / STEEPEST_SHADOW) &&
         MAX (first, second) < DEEPEST_SHADOW * level;
}

/* It falls mostly downward, and what lies beside the glass may hide it on any part. */
static gboolean
has_shadow (const Luma *luma, const Profile profiles[N_PARTS])
{
  int n_shaded = 0;

  for (int part = 0; part < N_PARTS && n_shaded < SHADED_PARTS; part++)
    n_shaded += is_shaded (luma, &profiles[part], SHADOW_REACH_PT * luma->scale) ||
                is_shaded (luma, &profiles[part], SHADOW_REACH_PT * luma->scale / 3);
  return n_shaded >= SHADED_PARTS;
}

/* How much the colour at one depth differs from part to part. */
static float
colour_range (const Luma *luma, const Profile profiles[N_PARTS], float depth_px)
{
  float low[3] = {255, 255, 255}, high[3] = {0}, range = 0, levels[N_POINTS];

  for (int part = 0; part < N_PARTS; part++)
    for (int c = 0; c < 3; c++) {
      read_levels (luma, c, profiles[part].points, depth_px, levels);

      float level = midmean (levels, N_POINTS);

      low[c] = MIN (low[c], level);
      high[c] = MAX (high[c], level);
      range = MAX (range, high[c] - low[c]);
    }
  return range;
}

/* `uneven` is the range of the face's colour. Apple's glass is a capsule, or else well rounded. */
static RimKind
kind_without_line (const Luma *luma, const Outline *outline, const Profile profiles[N_PARTS],
                   float uneven)
{
  double short_px = outline_short_side (*outline);
  int n_white = 0, n_lifted = 0, n_bordered = 0, n_clear = 0, most = N_PARTS * 3 / 4;

  for (const Profile *profile = profiles; profile < profiles + N_PARTS; profile++) {
    n_white += profile->face >= CLIPPED_FACE_LEVEL && outer_level (profile) < 0 &&
               profile->face + outer_level (profile) >= WHITE_PAGE_LEVEL;
    n_clear += fabsf (outer_level (profile)) < 2 * VARIED_LEVELS;
    n_lifted += outer_level (profile) <= -CLEAR_CONTOUR_LEVELS && profile->face >= BRIGHT_LEVEL;
    n_bordered += MAX (contour_levels (profile), -level_at (profile, 1)) >= CLEAR_CONTOUR_LEVELS;
  }
  if (outline->radius < MIN (ROUNDED_PT * luma->scale, short_px / 2) || n_bordered > N_PARTS / 2)
    return RIM_PLAIN;
  /* A light alert or menu over a dimmed page, which it shows only faintly. */
  if (short_px >= PANEL_PT * luma->scale && n_lifted >= most && uneven >= UNEVEN_LEVELS &&
      uneven <= VARIED_LEVELS)
    return RIM_GLASS;

  /* A lens is clear, and wider than it is tall. A touch marker is round. */
  gboolean may_be_lens = uneven >= UNEVEN_LEVELS + luma->noise_levels && n_clear > N_PARTS / 2 &&
                         outline->width > LENS_SHAPE * outline->height;

  if ((n_white < most && !may_be_lens) || !has_shadow (luma, profiles))
    return RIM_PLAIN;
  return n_white >= most ? RIM_WHITE : RIM_RAISED;
}

double
rim_step_within (const Luma *luma, Outline outline, Outline other)
{
  double sum = 0;
  int n = 0;

  for (int i = 0; i < N_PARTS * CROSSING_POINTS; i += N_POINTS) {
    EdgePoint points[N_POINTS];
    float inside[N_POINTS], outside[N_POINTS];

    for (int j = 0; j < N_POINTS; j++)
      points[j] = outline_point (&outline, i + j, CROSSING_POINTS, 1);
    read_levels (luma, GREY, points, 1, inside);
    read_levels (luma, GREY, points, -1, outside);
    for (int j = 0; j < N_POINTS; j++)
      if (outline_depth (&other, points[j].x, points[j].y) > face_depth_px (luma)) {
        sum += fabsf (inside[j] - outside[j]);
        n++;
      }
  }
  return n > 0 ? sum / n : NAN;
}

Rim
rim_read (const Luma *luma, Outline outline)
{
  Profile profiles[N_PARTS];
  float faces[N_PARTS], contrasts[N_PARTS];

  for (int part = 0; part < N_PARTS; part++) {
    const Profile *profile = &profiles[part];

    profiles[part] = read_profile (luma, &outline, part);
    faces[part] = profile->face;
    contrasts[part] = fabsf (outer_level (profile)) + MAX (line_levels (profile), 0);
  }

  const char *objection = has_contour (profiles) ? NULL : why_no_line (luma, &outline, profiles);
  float uneven = colour_range (luma, profiles, face_depth_px (luma));
  Rim rim = {objection ? kind_without_line (luma, &outline, profiles, uneven) : RIM_GLASS,
             midmean (faces, N_PARTS), midmean (contrasts, N_PARTS)};

  if (rim.kind == RIM_GLASS && uneven < UNEVEN_LEVELS &&
      colour_range (luma, profiles, -face_depth_px (luma)) > 2 * VARIED_LEVELS) {
    objection = "shows nothing of its backdrop";
    rim.kind = RIM_PLAIN;
  }
  if (box_share_in (box_grow (outline_box (outline), face_depth_px (luma)), luma->box) < 1) {
    objection = "is too near the frame's edge to be read";
    rim.kind = RIM_PLAIN;
  }
  g_debug ("<%.1f,%.1f,%.1f,%.1f>, radius %.0f, %s%s", outline.x, outline.y, outline.width,
           outline.height, outline.radius, objection ? objection : "has the line of glass",
           objection && rim.kind != RIM_PLAIN ? ", but may be glass" : "");
  return rim;
}
