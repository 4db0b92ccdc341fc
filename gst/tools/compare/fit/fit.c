/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "fit/fit.h"

#include <string.h>

#include "look/device.h"
#include "look/search.h"
#include "media/messages.h"
#include "media/progress.h"
#include "outline/changes.h"

/* All authored. With more of the frame unlike the backdrop than this, the backdrop is another.
 * Glass that was found speaks for it, so more is then allowed. */
#define MAX_STRAY 0.2
#define MAX_STRAY_BESIDE_GLASS 0.55
#define SHADOW_REACH_PT 40
#define MAX_STRAYS 8
/* What a render has to do to show that a change with no rim is glass. */
#define MIN_EXPLAINED 0.5
#define NOTHING_EXPLAINED 0.05
#define OWN_EXPLAINED 0.85
#define FURTHEST_LEVELS 8
#define OPAQUE_FURTHEST_LEVELS 2
/* With this much of its contrast, a glass has formed. */
#define FORMED_FRACTION 0.93

double
fitted_presence (const FittedGlass *fitted, const Sighting *sighting)
{
  double formed = sighting->contrast / MAX (fitted->formed_contrast, 1);

  return fitted->glass.numbers[GLASS_PRESENCE] * (formed < FORMED_FRACTION ? formed : 1);
}

/* `outline` is in px of the capture. Does nothing where most of it is listed already. */
static void
add_unexplained (Fit *fit, const char *kind, const char *warning, Outline outline)
{
  outline = outline_scale (outline, 1 / fit->footage->zoom_x, 1 / fit->footage->zoom_y);
  for (EACH (Unexplained, other, fit->unexplained))
    if (box_is_like (outline_box (outline), outline_box (other->outline)))
      return;
  g_array_append_vals (fit->unexplained, &(Unexplained){kind, warning, outline}, 1);
}

/* A frame, with the glass that has been fitted so far drawn on its backdrop. */
static Pair *
pair_so_far (const Fit *fit, const GArray *tracks, double time_s)
{
  Pair *pair = pair_at (fit->footage, tracks, time_s);

  for (EACH (FittedGlass, fitted, fit->glasses)) {
    const Sighting *sighting = track_find (&fitted->track, time_s);
    Glass glass = fitted->glass;

    if (sighting) {
      glass.outline = sighting->outline;
      glass_draw (&glass, pair->sketcher, picture_own (&pair->backdrop), pair->scale);
    }
  }
  return pair;
}

/* A busy backdrop leads edges astray, but where the material is ours a render can mend that. */
static void
place_by_rendering (const Fit *fit, FittedGlass *fitted)
{
  Outline seen = {0};

  for (EACH (Sighting, sighting, fitted->track.sightings)) {
    Glass glass = glass_with (fitted->glass, GLASS_PRESENCE, fitted_presence (fitted, sighting));
    gboolean is_formed = glass.numbers[GLASS_PRESENCE] == 1;

    if (outline_distance (sighting->outline, seen) == 0 && is_formed) {
      sighting->outline = sighting[-1].outline;
      continue;
    }

    g_autoptr (Pair) pair = pair_at (fit->footage, NULL, sighting->time_s);

    seen = sighting->outline;
    if (outline_distance (seen, glass.outline) > 0.01 || !is_formed)
      glass = look_place (pair, glass, seen);
    sighting->time_s =
        footage_scene_time_s (fit->footage, sighting->time_s) + fit->footage->offset_s;
    sighting->outline = glass.outline;
    sighting->contrast = fitted->formed_contrast * glass.numbers[GLASS_PRESENCE] /
                         fitted->glass.numbers[GLASS_PRESENCE];
  }
}

/* Whether a change with no rim is worth trying as glass. It is not where it lies on other glass, or
 * where the glass so far is not our own render: on a real screen, much else changes too. */
static gboolean
may_be_rimless (const Fit *fit, const Sighting *key)
{
  for (EACH (FittedGlass, fitted, fit->glasses)) {
    const Sighting *under = track_find (&fitted->track, key->time_s);

    if (glass_free_sides (&fitted->glass) == ALL_SIDES &&
        (fitted->explained < OWN_EXPLAINED ||
         (under && box_share_in (outline_box (key->outline), outline_box (under->outline)) > 0.5)))
      return FALSE;
  }
  return TRUE;
}

/* Gives the glass its look, if it has a backdrop. FALSE if it proves to be no glass. */
static gboolean
find_look (const Fit *fit, FittedGlass *fitted, const GArray *tracks, const Sighting *key)
{
  gboolean is_rebuilt = fit->footage->backdrop_kind == BACKDROP_REBUILT;
  gboolean is_rough = key->evidence == EVIDENCE_CHANGED;

  /* A lens covers its control, which cannot be rebuilt from what lies around it. */
  if (is_rebuilt && fitted->track.is_lens)
    return TRUE;
  if (is_rough && !may_be_rimless (fit, key))
    return FALSE;

  g_autoptr (Pair) pair = pair_so_far (fit, tracks, key->time_s);

  for (EACH (Region, region, pair->regions))
    if (region->flaw != FLAW_NONE && outline_distance (region->outline, key->outline) == 0)
      return TRUE;

  Look look = look_find (pair, fitted->glass, is_rough);
  double furthest = glass_is_opaque (&look.guess.glass) ? OPAQUE_FURTHEST_LEVELS : FURTHEST_LEVELS;
  Outline seen = key->outline, right = look.guess.glass.outline;

  /* Where the bare backdrop does as well, the outline is the backdrop's. */
  if (is_rough
          ? look.explained < MIN_EXPLAINED || look.guess.median > furthest
          : !is_rebuilt && key->evidence != EVIDENCE_HINT && look.explained < NOTHING_EXPLAINED)
    return FALSE;
  fitted->glass = look.guess.glass;
  fitted->explained = look.explained;
  /* What a render has shown about this outline holds for the others too. */
  for (EACH (Sighting, sighting, fitted->track.sightings)) {
    Outline at = sighting->outline;

    sighting->outline = (Outline){at.x + right.x - seen.x, at.y + right.y - seen.y,
                                  MAX (at.width + right.width - seen.width, 2),
                                  MAX (at.height + right.height - seen.height, 2),
                                  MAX (at.radius + right.radius - seen.radius, 0)};
  }
  if (!is_rebuilt && look.is_ours &&
      (look.explained >= OWN_EXPLAINED || !fit->footage->backdrop->is_still))
    place_by_rendering (fit, fitted);
  return TRUE;
}

/* Adds the glass of each track, still in px and in the time of the capture. */
static void
add_glasses (Fit *fit, const GArray *tracks)
{
  for (guint i = 0; i < tracks->len; i++) {
    const Track *track = &g_array_index (tracks, Track, i);
    const Sighting *key = track_steadiest (track);
    Tabs tabs = track_tabs (track);
    g_autofree char *name = g_strdup_printf ("fit%u", fit->glasses->len);
    FittedGlass fitted = {g_intern_string (name), glass_usual (key->outline, track->scale), NAN,
                          track_copy (track, track_span (track)), .formed_contrast = key->contrast};

    progress_show ("Fitting looks", (double) i / tracks->len);
    fitted.glass.dark = key->face < 128;
    fitted.glass.role = tabs.count > 0 ? "tab-bar" : fitted.glass.role;
    fitted.glass.n_tabs = tabs.count;
    fitted.glass.selected = key->tabs.count == tabs.count ? key->tabs.selected : tabs.selected;
    if (!find_look (fit, &fitted, tracks, key)) {
      track_clear (&fitted.track);
      continue;
    }
    if (isnan (fitted.explained))
      add_unexplained (fit, "no-backdrop", NULL, key->outline);
    g_array_append_val (fit->glasses, fitted);
  }
}

/* Under a role that covers the frame all has changed, so glass with no rim shows only against that
 * role's render. It is sought in one frame, and taken to stay as long as the role does. */
static void
add_glass_on_cover (Fit *fit, const Track *cover)
{
  double time_s = track_steadiest (cover)->time_s;
  g_autoptr (Pair) pair = pair_so_far (fit, NULL, time_s);
  g_autoptr (GArray) tracks = ARRAY_OWNING (Track, track_clear);
  g_autoptr (GArray) sightings =
      sightings_find (&(Frame){pair->capture, pair->backdrop, NULL, pair->scale, time_s},
                      picture_box (pair->capture), NULL);

  for (EACH (Sighting, sighting, sightings))
    if (sighting->evidence == EVIDENCE_CHANGED) {
      Track track = track_new (sighting, cover->scale);

      track_at (&track, 0)->time_s = track_at (cover, 0)->time_s;
      g_array_append_vals (track.sightings, sighting, track_at (cover, 0)->time_s < time_s);
      track.lost_s = cover->lost_s;
      g_array_append_val (tracks, track);
    }
  add_glasses (fit, tracks);
}

/* Makes `expected` agree with the capture on a glass, and around it wherever only a shadow differs:
 * real glass may cast one that ours does not. */
static void
excuse (Picture *expected, const Picture *capture, Outline glass, int reach_px)
{
  Box box = glass_box_intersect (box_grow (outline_box (glass), reach_px), picture_box (expected));

  for (int y = box.y0; y < box.y1; y++) {
    Box span = outline_span (&glass, y, -reach_px / 16.0);

    for (int x = box.x0; x < box.x1; x++) {
      guint8 *ours = picture_at (expected, x, y);
      const guint8 *theirs = picture_at (capture, x, y);
      gboolean is_shadow = TRUE;

      for (int c = 0; c < 3; c++)
        is_shadow &= ABS (ours[c] - theirs[c]) <= 4 + ours[c] / 4;
      if (is_shadow || (x >= span.x0 && x < span.x1))
        memcpy (ours, theirs, 4);
    }
  }
}

static void
find_strays (Fit *fit, double time_s)
{
  g_autoptr (Pair) pair = pair_so_far (fit, NULL, time_s);
  g_autoptr (Picture) expected = changes_dim_to_match (pair->backdrop, pair->capture);

  for (EACH (FittedGlass, fitted, fit->glasses))
    if (glass_free_sides (&fitted->glass) && track_find (&fitted->track, time_s))
      excuse (picture_own (&expected), pair->capture, track_find (&fitted->track, time_s)->outline,
              SHADOW_REACH_PT * pair->scale);

  g_autoptr (GArray) changes =
      changes_find (expected, pair->capture, pair->scale, &fit->stray_fraction);

  for (guint i = 0; i < MIN (changes->len, MAX_STRAYS); i++)
    add_unexplained (fit, "change",
                     "the capture differs from the backdrop, but nothing there looks like glass",
                     box_outline (g_array_index (changes, Box, i)));
  if (fit->stray_fraction > (fit->glasses->len > 0 ? MAX_STRAY_BESIDE_GLASS : MAX_STRAY))
    fail ("The backdrop is not the capture's: %.0f %% of the frame differs, and not as glass would "
          "make it. Record the same screen, at the same place, without the glass",
          100 * fit->stray_fraction);
}

static void
note_missed_hint (Fit *fit, Outline hint)
{
  for (EACH (FittedGlass, fitted, fit->glasses))
    for (EACH (Sighting, sighting, fitted->track.sightings))
      if (box_share_in (outline_box (hint), outline_box (sighting->outline)) > 0.5)
        return;
  add_unexplained (fit, "no-edge", "there is no closed edge near the rectangle of --glass", hint);
}

/* Brings the glass to px of the backdrop and to the scene's time, and finds its springs. */
static void
conclude (FittedGlass *fitted, const Footage *footage, double first_s)
{
  Track *track = &fitted->track;

  fitted->appears = track_at (track, 0)->time_s > first_s + JITTER_S;
  track->lost_s -= footage->offset_s;
  track->scale /= footage->zoom_y;
  for (EACH (Sighting, sighting, track->sightings)) {
    sighting->time_s -= footage->offset_s;
    sighting->outline = outline_scale (sighting->outline, 1 / footage->zoom_x, 1 / footage->zoom_y);
  }
  fitted->glass.selected = track_tabs (track).selected;
  fitted->springs = springs_find (track);

  Span rest = track_whole_rest (track, 0);
  Outline best = track_steadiest (track)->outline, outline = track_at (track, 0)->outline;

  /* A button may swell for a moment before it becomes a menu. */
  if (rest.first == 0 && rest.end > 0 && track_duration_s (track, rest) < REST_S)
    rest = track_whole_rest (track, rest.end);
  /* With no rest as glass, the best that is known is where its spring ends or it is seen best. */
  if (fitted->appears && rest.first < rest.end)
    outline = track_at (track, span_late (rest))->outline;
  else if (fitted->appears)
    outline = fitted->springs->len > 0 && isinf (track->lost_s)
                  ? g_array_index (fitted->springs, Spring, 0).to
                  : best;
  /* A faint first frame is often a little off. */
  fitted->glass.outline =
      track->is_lens || outline_distance (outline, best) <= 4 * track_rest_px (track) ? best
                                                                                      : outline;
}

Fit *
fit_new (Footage *footage, const Recording *capture)
{
  const Source *backdrop = footage->backdrop;
  guint first = recording_find (capture, footage->offset_s - SAME_TIME_S);
  Fit fit = {ARRAY_OF (FittedGlass), ARRAY_OF (Unexplained), 0,
             footage->options->scale == 0 &&
                 device_scale (backdrop->width, backdrop->height) != footage->settings.scale,
             footage};

  add_glasses (&fit, capture->tracks);
  if (fit.glasses->len > 0 &&
      !glass_free_sides (&g_array_index (fit.glasses, FittedGlass, 0).glass))
    add_glass_on_cover (&fit, &g_array_index (fit.glasses, FittedGlass, 0).track);
  if (footage->backdrop_kind != BACKDROP_REBUILT)
    find_strays (&fit,
                 MIN (tracks_typical_time_s (capture->tracks), recording_last (capture)->time_s));
  for (EACH (Outline, hint, footage->options->hints))
    note_missed_hint (&fit, outline_scale (*hint, footage->zoom_x, footage->zoom_y));
  for (EACH (FittedGlass, fitted, fit.glasses))
    conclude (fitted, footage,
              recording_at (capture, MIN (first, capture->moments->len - 1))->time_s);
  return g_memdup2 (&fit, sizeof fit);
}
