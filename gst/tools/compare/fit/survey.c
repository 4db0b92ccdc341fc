/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "fit/survey.h"

#include <stdlib.h>
#include <string.h>

#include "fit/changes.h"
#include "fit/edge.h"
#include "fit/patch.h"
#include "fit/trace.h"
#include "fit/traced.h"
#include "spread.h"

/* All authored. A change is glass when a render explains enough of it: less is asked where its
 * outline is clear, and more where it lies on other glass, whose errors and labels are there too.
 */
#define MIN_CLARITY 0.08
#define GOOD_CLARITY 0.5
#define SHARP_CLARITY 0.78
#define FURTHEST_LEVELS 32
#define OPAQUE_FURTHEST_LEVELS 5
#define EXPLAINED_IF_CLEAR 0.35
#define EXPLAINED 0.55
#define TRACED_EXPLAINED 0.15
#define EXPLAINED_ON_GLASS 0.75
#define SMALLEST_ON_GLASS_PT 24
/* From this fraction of the frame, a change may be a full-frame role's or a dim. */
#define WIDESPREAD 0.15
#define NEARLY_ALL 0.9
#define NEAR_ENOUGH_LEVELS 8
#define SURE_LEVELS 1
#define MAX_ROUNDS 4
/* Renders of what proves not to be glass end after this many, or this many frames' area. */
#define MAX_MISSES 16
#define MAX_MISSED_FRAMES 1.5
#define MENU_CANDIDATES 4
/* A doubted change is tried again after this long, then after twice as long, and so on. */
#define FIRST_WAIT_S 0.05
#define LONGEST_WAIT_S 2.0
/* Real glass may cast a shadow that ours does not. */
#define SHADOW_REACH_PT 56
#define DEEPEST_SHADOW 0.25
#define NOISE_LEVELS 4
#define LARGEST_OBJECT 0.7
#define MAX_UNEXPLAINED 8

typedef struct {
  Box box;
  double until_s, wait_s;
} Doubt;

typedef struct {
  Survey *survey;
  const Subject *subject;
  double time_s;
  const GArray *traced; /* Outline */
  GArray *found;
  GArray *objects; /* Box: changes with a clear outline, which no role explains. */
  int n_misses;
  double missed_frames;
} Search;

void
survey_init (Survey *survey)
{
  *survey = (Survey){g_array_new (FALSE, FALSE, sizeof (Doubt)),
                     .unexplained = g_array_new (FALSE, FALSE, sizeof (Box))};
}

void
survey_clear (Survey *survey)
{
  g_array_unref (survey->doubts);
  g_array_unref (survey->unexplained);
}

static Doubt *
find_doubt (const Search *search, Box box)
{
  for (guint i = 0; i < search->survey->doubts->len; i++) {
    Doubt *doubt = &g_array_index (search->survey->doubts, Doubt, i);

    if (box_is_like (box, doubt->box))
      return doubt;
  }
  return NULL;
}

static gboolean
is_doubted (const Search *search, Box box)
{
  const Doubt *doubt = find_doubt (search, box);

  return doubt && search->time_s < doubt->until_s;
}

static void
add_doubt (Search *search, Box box)
{
  Doubt *doubt = find_doubt (search, box);
  double wait_s = doubt ? MIN (2 * doubt->wait_s, LONGEST_WAIT_S) : FIRST_WAIT_S;
  Doubt renewed = {box, search->time_s + wait_s, wait_s};

  if (doubt)
    *doubt = renewed;
  else
    g_array_append_val (search->survey->doubts, renewed);
}

static void
forget_old_doubts (GArray *doubts, double time_s)
{
  for (guint i = doubts->len; i-- > 0;)
    if (time_s > g_array_index (doubts, Doubt, i).until_s + LONGEST_WAIT_S)
      g_array_remove_index_fast (doubts, i);
}

static void
accept (Search *search, const Look *look)
{
  g_array_append_val (search->subject->glasses, look->glass);
  g_array_append_val (search->found, *look);
}

static void
copy_box (Picture *to, const Picture *from, Box box)
{
  box = box_intersect (box, picture_box (to));
  for (int y = box.y0; y < box.y1 && box.x0 < box.x1; y++)
    memcpy (picture_at (to, box.x0, y), picture_at (from, box.x0, y),
            4 * (gsize) (box.x1 - box.x0));
}

/* Makes `expected` agree with the capture on a glass, and wherever only its shadow differs. */
static void
excuse_glass (Picture *expected, const Subject *subject, Outline outline)
{
  Box box = box_intersect (box_grow (outline_box (outline), SHADOW_REACH_PT * subject->scale),
                           picture_box (expected));

  for (int y = box.y0; y < box.y1; y++)
    for (int x = box.x0; x < box.x1; x++) {
      guint8 *ours = picture_at (expected, x, y);
      const guint8 *theirs = picture_at (subject->capture, x, y);
      gboolean is_shadow = TRUE;

      for (int c = 0; c < 3; c++)
        is_shadow &= abs (ours[c] - theirs[c]) <= NOISE_LEVELS + DEEPEST_SHADOW * ours[c];
      if (is_shadow || outline_depth (&outline, x + 0.5, y + 0.5) > -2 * subject->scale)
        memcpy (ours, theirs, 4);
    }
}

/* What the capture would be if it had only the known glass. Traced glass is taken as it is. */
static Picture *
draw_known (const Subject *subject)
{
  if (subject->glasses->len == 0)
    return picture_ref (subject->backdrop);

  Picture *expected = subject_draw (subject, NULL, subject->backdrop, 0, 0, 1);

  for (guint i = 0; i < subject->glasses->len; i++) {
    const Glass *glass = &g_array_index (subject->glasses, Glass, i);

    if (glass->is_traced)
      excuse_glass (expected, subject, glass_outline (glass));
  }
  return expected;
}

/* This and find_menu () give a look without a role where they find none. */
static Look
find_backdrop_role (const Subject *subject, double changed_fraction)
{
  Look look = look_find_backdrop (subject);

  if (look.explained < EXPLAINED_IF_CLEAR)
    return (Look){0};

  g_autoptr (Picture) render = subject_draw (subject, &look.glass, subject->backdrop, 0, 0, 1);
  g_auto (Changes) left = changes_find (render, subject->capture, subject->scale);

  if (left.fraction > (1 - EXPLAINED_IF_CLEAR) * changed_fraction &&
      (look.cost > NEAR_ENOUGH_LEVELS || look.explained < EXPLAINED_ON_GLASS))
    return (Look){0};
  return look;
}

/* A menu with no face would still explain a dim. */
static gboolean
has_face (const Subject *subject, const Look *look)
{
  Box box =
      box_intersect (outline_box (glass_outline (&look->glass)), picture_box (subject->capture));

  return box_short_side (box) >= SMALLEST_GLASS_PT * subject->scale;
}

static Look
find_menu (const Subject *subject, const Picture *expected)
{
  g_autoptr (Picture) dimmed = changes_dim_to_match (expected, subject->capture);

  if (!dimmed)
    return (Look){0};

  g_auto (Changes) changes = changes_find (dimmed, subject->capture, subject->scale);
  Look best = {.cost = INFINITY};

  for (guint i = 0; i < MIN (changes.boxes->len, MENU_CANDIDATES); i++) {
    Box box = g_array_index (changes.boxes, Box, i);

    if (box_share_in (picture_box (dimmed), box) > NEARLY_ALL)
      continue;

    Look look = look_find (subject, edge_find (dimmed, subject->capture, box, subject->scale),
                           "menu", LOOK_DOUBTFUL);

    if (has_face (subject, &look) && look.explained > EXPLAINED && look.cost < best.cost)
      best = look;
  }
  return best;
}

static gboolean
knows_what_reaches_everywhere (const Subject *subject)
{
  for (guint i = 0; i < subject->glasses->len; i++)
    if (glass_reaches_everywhere (&g_array_index (subject->glasses, Glass, i)))
      return TRUE;
  return FALSE;
}

static gboolean
find_widespread (Search *search, const Picture *expected, const Changes *changes)
{
  Box frame = picture_box (expected);
  Box key = box_grow (frame, MAX (frame.x1, frame.y1)); /* Apart from any one change's doubt. */

  double fraction = changes->fraction;

  for (guint i = 0; i < search->traced->len; i++)
    fraction -= box_share_in (frame, outline_box (g_array_index (search->traced, Outline, i)));
  if (fraction < WIDESPREAD || knows_what_reaches_everywhere (search->subject) ||
      is_doubted (search, key))
    return FALSE;

  Look best = find_backdrop_role (search->subject, changes->fraction);
  Look menu = best.glass.role && best.cost < SURE_LEVELS ? (Look){0}
                                                         : find_menu (search->subject, expected);
  g_autoptr (Patch) all = patch_new (search->subject, frame, PATCH_MEDIUM);

  if (menu.glass.role && (!best.glass.role || patch_median_cost (all, &menu.glass) <
                                                  patch_median_cost (all, &best.glass)))
    best = menu;
  if (best.glass.role)
    accept (search, &best);
  else
    add_doubt (search, key);
  return best.glass.role != NULL;
}

/* The largest fraction of `box` that is on one of the known glasses, from the `first` up. */
static double
fraction_on_glass (const Subject *subject, Box box, guint first)
{
  double fraction = 0;

  for (guint i = first; i < subject->glasses->len; i++) {
    const Glass *glass = &g_array_index (subject->glasses, Glass, i);

    if (!glass_reaches_everywhere (glass) || g_str_equal (glass->role, "menu"))
      fraction = MAX (fraction, box_share_in (box, outline_box (glass_outline (glass))));
  }
  return fraction;
}

/* What is left of a known glass, where our material is not quite the capture's. */
static gboolean
is_known (const Subject *subject, Box box)
{
  for (guint i = 0; i < subject->glasses->len; i++)
    if (box_is_like (box,
                     outline_box (glass_outline (&g_array_index (subject->glasses, Glass, i)))))
      return TRUE;
  return FALSE;
}

/* A role that is nearly opaque would explain much of any plain card, so it has to match closely. */
static double
furthest_levels (const Glass *glass)
{
  static const char *const opaque[] = {"tile-active", "live-activity", "clock", NULL};

  return g_strv_contains (opaque, glass->role) ? OPAQUE_FURTHEST_LEVELS : FURTHEST_LEVELS;
}

/* Beside real glass, the rest of a real screen has changed too: as much is asked as on glass. */
static gboolean
knows_traced (const Subject *subject)
{
  for (guint i = 0; i < subject->glasses->len; i++)
    if (g_array_index (subject->glasses, Glass, i).is_traced)
      return TRUE;
  return FALSE;
}

static gboolean
find_in_box (Search *search, const Picture *expected, Box box)
{
  const Subject *subject = search->subject;
  Outline outline = edge_find (expected, subject->capture, box, subject->scale);
  double clarity = edge_clarity (expected, subject->capture, outline, subject->scale);
  gboolean on_glass =
      fraction_on_glass (subject, outline_box (outline), 0) > 0.6 || knows_traced (subject);

  g_debug ("Change at <%d,%d,%d,%d>: outline <%.1f,%.1f,%.1f,%.1f>, radius %.1f, clarity %.2f",
           box.x0, box.y0, box.x1 - box.x0, box.y1 - box.y0, outline.x, outline.y, outline.width,
           outline.height, outline.radius, clarity);
  if (clarity < (on_glass ? GOOD_CLARITY : MIN_CLARITY) ||
      (on_glass && outline_short_side (outline) < SMALLEST_ON_GLASS_PT * subject->scale))
    return FALSE;

  gboolean is_whole =
      box_share_in (box_grow (outline_box (outline), 2), picture_box (expected)) == 1;
  Look look = look_find (subject, outline, NULL,
                         on_glass || clarity < GOOD_CLARITY     ? LOOK_DOUBTFUL
                         : is_whole && clarity >= SHARP_CLARITY ? LOOK_SHARP
                                                                : LOOK_LIKELY);

  g_debug ("As %s it is off by %.2f levels, which explains %.2f", look.glass.role, look.cost,
           look.explained);
  if (!has_face (subject, &look) || look.cost > furthest_levels (&look.glass) ||
      look.explained < (on_glass                  ? EXPLAINED_ON_GLASS
                        : clarity >= GOOD_CLARITY ? EXPLAINED_IF_CLEAR
                                                  : EXPLAINED)) {
    if (clarity >= GOOD_CLARITY && box_share_in (picture_box (expected), box) < LARGEST_OBJECT)
      g_array_append_val (search->objects, box);
    search->n_misses++;
    search->missed_frames += box_share_in (picture_box (expected), outline_box (outline));
    return FALSE;
  }
  accept (search, &look);
  return TRUE;
}

static gboolean
find_in_boxes (Search *search, const Picture *expected, const GArray *boxes)
{
  GArray *glasses = search->subject->glasses;
  guint n_before = glasses->len;

  for (guint i = 0; i < boxes->len; i++) {
    Box box = g_array_index (boxes, Box, i);

    if (glasses->len == SURVEY_MAX_GLASSES || search->n_misses == MAX_MISSES ||
        search->missed_frames > MAX_MISSED_FRAMES)
      break;
    /* What a new glass covers waits for the next round, which expects that glass. */
    if (is_doubted (search, box) || fraction_on_glass (search->subject, box, n_before) > 0.3 ||
        is_known (search->subject, box) || box_share_in (picture_box (expected), box) > 0.98)
      continue;
    if (!find_in_box (search, expected, box))
      add_doubt (search, box);
  }
  return glasses->len > n_before;
}

/* FALSE where something has changed the outline's surroundings, by more than a shadow would: it may
 * be another glass, through which this is only a part of the backdrop. */
static gboolean
stands_alone (const Subject *subject, const Picture *expected, Outline outline)
{
  float brighter[N_PARTS];

  for (int part = 0; part < N_PARTS; part++) {
    EdgePoint point = outline_point (&outline, part, 0);
    int x = CLAMP (point.x + 3 * subject->scale * point.normal_x, 0, expected->width - 1);
    int y = CLAMP (point.y + 3 * subject->scale * point.normal_y, 0, expected->height - 1);

    brighter[part] =
        picture_at (subject->capture, x, y)[GREEN] - picture_at (expected, x, y)[GREEN];
  }
  return midmean (brighter, N_PARTS) <= NOISE_LEVELS;
}

static gboolean
is_found (const Subject *subject, Outline outline)
{
  Box box = outline_box (outline);

  for (guint i = 0; i < subject->glasses->len; i++) {
    Box known = outline_box (glass_outline (&g_array_index (subject->glasses, Glass, i)));

    if (MIN (box_share_in (box, known), box_share_in (known, box)) > 0.4)
      return TRUE;
  }
  return FALSE;
}

static gboolean
find_traced (Search *search, const Picture *expected, gboolean only_alone)
{
  const Subject *subject = search->subject;
  guint n_before = subject->glasses->len;

  for (guint i = 0; i < search->traced->len && subject->glasses->len < SURVEY_MAX_GLASSES; i++) {
    Outline outline = g_array_index (search->traced, Outline, i);
    gboolean may_be_seen_through = n_before > 0 && !knows_traced (subject);

    if (is_found (subject, outline) || (only_alone && !stands_alone (subject, expected, outline)) ||
        (may_be_seen_through && picture_shows_outline (expected, outline, subject->scale)))
      continue;

    Look look = traced_find_look (subject, outline);

    /* Where the bare backdrop does about as well, through noise, the outline is the backdrop's. */
    if (subject->is_rebuilt || look.cost < NOISE_LEVELS || look.cost > NEAR_ENOUGH_LEVELS ||
        look.explained > TRACED_EXPLAINED)
      accept (search, &look);
  }
  return subject->glasses->len > n_before;
}

static void
list_unexplained (Search *search, const GArray *boxes)
{
  GArray *unexplained = search->survey->unexplained;

  for (guint i = 0; i < boxes->len && unexplained->len < MAX_UNEXPLAINED; i++) {
    Box box = g_array_index (boxes, Box, i);
    gboolean is_new = fraction_on_glass (search->subject, box, 0) < 0.5;

    for (guint j = 0; j < unexplained->len; j++)
      is_new &= box_share_in (box, g_array_index (unexplained, Box, j)) < 0.5;
    if (is_new)
      g_array_append_val (unexplained, box);
  }
}

/* Only what lies outside all glass and all clear outlines, and is not a dim, can speak against the
 * backdrop. */
static void
measure_stray (Search *search, const Picture *expected)
{
  const Subject *subject = search->subject;
  g_autoptr (Picture) dimmed =
      knows_traced (subject) ? changes_dim_to_match (expected, subject->capture) : NULL;
  g_autoptr (Picture) patched = picture_copy (dimmed ? dimmed : expected);
  double outside = 1;

  for (guint i = 0; i < subject->glasses->len + search->objects->len; i++) {
    Box box = i < subject->glasses->len
                  ? outline_box (glass_outline (&g_array_index (subject->glasses, Glass, i)))
                  : g_array_index (search->objects, Box, i - subject->glasses->len);

    outside -= box_share_in (picture_box (patched), box);
    copy_box (patched, subject->capture, box);
  }

  g_auto (Changes) changes = changes_find (patched, subject->capture, subject->scale);

  search->survey->stray_fraction = MIN (changes.fraction / MAX (outside, 0.02), 1);
  list_unexplained (search, search->objects);
  list_unexplained (search, changes.boxes);
}

GArray *
survey_frame (Survey *survey, const Subject *subject, const GArray *traced, gboolean looks_further,
              double time_s)
{
  g_autoptr (GArray) objects = g_array_new (FALSE, FALSE, sizeof (Box));
  Search search = {survey, subject, time_s, traced, g_array_new (FALSE, FALSE, sizeof (Look)),
                   objects};

  forget_old_doubts (survey->doubts, time_s);
  g_array_set_size (survey->unexplained, 0);
  if (subject->is_rebuilt) {
    find_traced (&search, subject->backdrop, FALSE);
    return search.found;
  }
  for (int round = 0;; round++) {
    g_autoptr (Picture) expected = draw_known (subject);
    g_auto (Changes) changes = changes_find (expected, subject->capture, subject->scale);

    if (round < MAX_ROUNDS && subject->glasses->len < SURVEY_MAX_GLASSES &&
        (find_widespread (&search, expected, &changes) || find_traced (&search, expected, TRUE) ||
         (looks_further && find_in_boxes (&search, expected, changes.boxes)) ||
         find_traced (&search, expected, FALSE)))
      continue;
    survey->stray_fraction = changes.fraction;
    if (changes.boxes->len > 0)
      measure_stray (&search, expected);
    return search.found;
  }
}
