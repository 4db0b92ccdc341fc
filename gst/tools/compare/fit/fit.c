/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "fit/fit.h"

#include <string.h>

#include "look/device.h"
#include "look/search.h"
#include "media/failure.h"
#include "media/progress.h"
#include "outline/changes.h"
#include "rebuild.h"
#include "zones.h"

/* All authored. With more of the frame unlike the backdrop than this, the backdrop is another.
 * Glass that was found speaks for it, so more is then allowed. */
#define MAX_STRAY 0.2
#define MAX_STRAY_BESIDE_GLASS 0.55
#define SHADOW_REACH_PT 40
#define DARK_LEVEL 128
#define MAX_UNEXPLAINED 8
/* What a render has to do to show that a change with no rim is glass. */
#define MIN_EXPLAINED 0.5
#define NOTHING_EXPLAINED 0.05
#define OWN_EXPLAINED 0.85
#define FURTHEST_LEVELS 8
#define OPAQUE_FURTHEST_LEVELS 2
/* Outlines are sought again at a scale that is this far from the one at which they were found. */
#define OTHER_SCALE_RATIO 1.3

/* One frame of the capture, as the search for looks sees it. */
typedef struct {
  Subject subject;
  Picture *backdrop;
  GArray *outlines; /* Outline: all the glass in it. */
  GArray *is_known; /* gboolean: for each, whether it has a backdrop. */
} Still;

static double
capture_scale (const Footage *footage, double scale)
{
  return scale * footage->capture->height / footage->backdrop->height;
}

/* Takes `outlines`. */
static Still
still_new (Footage *footage, const RenderSettings *settings, double time_s, GArray *outlines)
{
  footage_go_to (footage, time_s);

  const Picture *capture = source_picture (footage->capture);
  double scale = capture_scale (footage, settings->scale);
  GArray *known = g_array_new (FALSE, TRUE, sizeof (gboolean));
  gboolean *is_known = (gboolean *) g_array_set_size (known, outlines->len + 1)->data;

  for (guint i = 0; i < outlines->len; i++)
    is_known[i] = TRUE;

  Picture *backdrop =
      footage->backdrop_kind == BACKDROP_REBUILT
          ? rebuild_backdrop (capture, outlines, scale, is_known)
          : picture_resize (source_picture (footage->backdrop), capture->width, capture->height);

  return (Still){{renderer_new (&(RenderSettings){settings->profile}, NULL), backdrop, capture,
                  scale, g_array_new (FALSE, FALSE, sizeof (Glass))},
                 backdrop,
                 outlines,
                 known};
}

static void
still_clear (Still *still)
{
  renderer_free (still->subject.renderer);
  g_array_unref (still->subject.glasses);
  picture_unref (still->backdrop);
  g_array_unref (still->outlines);
  g_array_unref (still->is_known);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Still, still_clear)

/* When the glass that is seen longest is seen best, or else the last frame. */
static double
typical_time_s (const Measurement *measurement)
{
  const Timeline *timeline = measurement->recording->timeline;
  double time_s = timeline_at (timeline, timeline->moments->len - 1)->time_s, longest_s = -1;

  for (guint i = 0; measurement->tracks && i < measurement->tracks->len; i++) {
    const Track *track = measurement->tracks->pdata[i];
    double duration_s =
        track_is_lens (track) ? 0 : track_duration_s (track, (Span){0, track->sightings->len});

    if (duration_s > longest_s) {
      longest_s = duration_s;
      time_s = track_steadiest (track)->time_s;
    }
  }
  return time_s;
}

/* The scale that the size suggests holds, unless the glass shows that it is our own render at the
 * filter's default, or a crop of a screen. `scales` are in px of the backdrop. */
static void
identify_device (Footage *footage, const Options *options, const Measurement *measurement,
                 RenderSettings *settings, const double *scales, int n_scales)
{
  double time_s = typical_time_s (measurement), zoom = capture_scale (footage, 1), others[4];

  if (measurement->tracks->len == 0 || (!options->finds_profile && n_scales == 0))
    return;

  g_auto (Still) still =
      still_new (footage, settings, time_s, tracks_outlines (measurement->tracks, time_s));

  if (options->finds_profile)
    settings->profile = device_choose_profile (&still.subject, still.outlines);
  for (int i = 0; i < n_scales; i++)
    others[i] = zoom * scales[i];

  int chosen = device_choose_scale (&still.subject, still.outlines, others, n_scales);

  if (chosen >= 0)
    settings->scale = scales[chosen];
}

Measurement
fit_measure (Footage *footage, const Options *options, RenderSettings *settings)
{
  const Source *backdrop = footage->backdrop;
  const double scales[] = {render_scale (settings, backdrop->width, backdrop->height), 3, 2, 1};
  gboolean may_be_crop = device_scale (backdrop->width, backdrop->height) == 0 &&
                         (options->finds_profile || options->ignores_ink ||
                          footage->backdrop_kind == BACKDROP_REBUILT);
  int n_scales = settings->scale > 0 || !options->fits ? 0
                 : may_be_crop                         ? G_N_ELEMENTS (scales)
                                                       : 1;

  settings->scale =
      n_scales ? device_guess_scale (backdrop->width, backdrop->height, may_be_crop) : scales[0];

  Measurement measurement = measure_capture (footage, options, settings->scale);

  /* A rim is seen only at about its own scale, which the size of a crop does not tell. */
  for (int i = 1; i < n_scales - 1 && measurement.tracks->len == 0 && footage->capture->is_still;
       i++) {
    measurement_clear (&measurement);
    measurement = measure_capture (footage, options, scales[i]);
    settings->scale = measurement.tracks->len > 0 ? scales[i] : settings->scale;
  }

  double measured_scale = settings->scale;

  identify_device (footage, options, &measurement, settings, scales, n_scales);
  if (fabs (log (settings->scale / measured_scale)) > log (OTHER_SCALE_RATIO)) {
    measurement_clear (&measurement);
    measurement = measure_capture (footage, options, settings->scale);
    identify_device (footage, options, &measurement, settings, scales, 0);
  }
  return measurement;
}

/* Does nothing where most of `outline` is listed already. */
static void
add_unexplained (Fit *fit, UnexplainedKind kind, Outline outline)
{
  Unexplained unexplained = {kind, outline};

  for (guint i = 0; i < fit->unexplained->len; i++)
    if (box_is_like (outline_box (outline),
                     outline_box (g_array_index (fit->unexplained, Unexplained, i).outline)))
      return;
  if (kind != UNEXPLAINED_CHANGE || fit->unexplained->len < MAX_UNEXPLAINED)
    g_array_append_val (fit->unexplained, unexplained);
}

static void
add_known_glasses (Still *still, const Fit *fit, double time_s)
{
  for (guint i = 0; i < fit->glasses->len; i++) {
    const FittedGlass *fitted = &g_array_index (fit->glasses, FittedGlass, i);
    const Sighting *sighting = track_find (fitted->track, time_s);
    Glass glass = fitted->glass;

    if (sighting) {
      glass_set_outline (&glass, sighting->outline);
      g_array_append_val (still->subject.glasses, glass);
    }
  }
}

/* What a render has shown about the key sighting's outline holds for the others too. */
static void
correct_outlines (Track *track, Outline seen, Outline right)
{
  for (guint i = 0; i < track->sightings->len; i++) {
    Outline *at = &track_at (track, i)->outline;

    *at = (Outline){at->x + right.x - seen.x, at->y + right.y - seen.y,
                    MAX (at->width + right.width - seen.width, 2),
                    MAX (at->height + right.height - seen.height, 2),
                    MAX (at->radius + right.radius - seen.radius, 0)};
  }
}

/* A busy backdrop leads edges astray, but where the material is ours a render can mend that. */
static void
place_by_rendering (FittedGlass *fitted, Footage *footage, const RenderSettings *settings)
{
  Outline seen = {0};

  for (guint i = 0; i < fitted->track->sightings->len; i++) {
    Sighting *sighting = track_at (fitted->track, i);

    if (outline_distance (sighting->outline, seen) == 0 &&
        fitted_presence (fitted, sighting) == 1) {
      sighting->outline = sighting[-1].outline;
      continue;
    }

    g_auto (Still) still = still_new (footage, settings, sighting->time_s, outlines_new ());

    sighting->time_s = footage_scene_time_s (footage) + footage->offset_s;
    seen = sighting->outline;

    Glass glass = glass_with (fitted->glass, GLASS_PRESENCE, fitted_presence (fitted, sighting));

    if (outline_distance (seen, glass_outline (&glass)) > 0.01 || glass.numbers[GLASS_PRESENCE] < 1)
      glass = look_place (&still.subject, glass, seen);
    sighting->outline = glass_outline (&glass);
    sighting->contrast = fitted->formed_contrast * glass.numbers[GLASS_PRESENCE] /
                         fitted->glass.numbers[GLASS_PRESENCE];
  }
}

/* Beside real glass, the rest of a real screen changes too. So a change with no rim is then not
 * tried, and never one that lies on other glass. */
static gboolean
may_be_rimless (const Fit *fit, const Sighting *key)
{
  for (guint i = 0; i < fit->glasses->len; i++) {
    const FittedGlass *fitted = &g_array_index (fit->glasses, FittedGlass, i);
    const Sighting *under = track_find (fitted->track, key->time_s);

    if (glass_free_sides (&fitted->glass) == GLASS_OUTLINE &&
        (fitted->explained < OWN_EXPLAINED ||
         (under && box_share_in (outline_box (key->outline), outline_box (under->outline)) > 0.5)))
      return FALSE;
  }
  return TRUE;
}

/* Gives the glass its look, if it has a backdrop. FALSE if it proves to be no glass. */
static gboolean
find_look (FittedGlass *fitted, const Fit *fit, Footage *footage, const RenderSettings *settings,
           const GPtrArray *tracks, const Sighting *key)
{
  gboolean is_rebuilt = footage->backdrop_kind == BACKDROP_REBUILT;
  gboolean is_rough = key->evidence == EVIDENCE_CHANGED;
  guint own = 0;

  /* A lens covers its control, which cannot be rebuilt from what lies around it. */
  if (is_rebuilt && track_is_lens (fitted->track))
    return TRUE;
  if (is_rough && !may_be_rimless (fit, key))
    return FALSE;

  g_auto (Still) still =
      still_new (footage, settings, key->time_s, tracks_outlines (tracks, key->time_s));

  while (own < still.outlines->len &&
         outline_distance (g_array_index (still.outlines, Outline, own), key->outline) > 0)
    own++;
  if (!g_array_index (still.is_known, gboolean, own))
    return TRUE;
  add_known_glasses (&still, fit, key->time_s);

  Look look = look_find (&still.subject, fitted->glass, is_rough);

  if (is_rough &&
      (look.explained < MIN_EXPLAINED ||
       look.cost > (glass_is_opaque (&look.glass) ? OPAQUE_FURTHEST_LEVELS : FURTHEST_LEVELS)))
    return FALSE;
  /* Where the bare backdrop does as well, the outline is the backdrop's. */
  if (!is_rebuilt && key->evidence != EVIDENCE_HINT && look.explained < NOTHING_EXPLAINED)
    return FALSE;
  fitted->glass = look.glass;
  fitted->explained = look.explained;
  correct_outlines (fitted->track, key->outline, glass_outline (&look.glass));
  if (!is_rebuilt && look.is_ours &&
      (look.explained >= OWN_EXPLAINED || !footage->backdrop->is_still))
    place_by_rendering (fitted, footage, settings);
  return TRUE;
}

/* Adds the track's glass, still in px and in the time of the capture. */
static void
add_glass (Fit *fit, Footage *footage, const RenderSettings *settings, const GPtrArray *tracks,
           const Track *track)
{
  const Sighting *key = track_steadiest (track);
  Tabs tabs = track_tabs (track);
  FittedGlass fitted = {
      .glass = glass_usual (key->outline, capture_scale (footage, settings->scale)),
      .explained = NAN,
      .track = track_new (track_at (track, 0), track->sightings->len, track->lost_s, track->scale),
      .formed_contrast = key->contrast};

  fitted.glass.dark = key->face < DARK_LEVEL;
  if (tabs.count > 0) {
    fitted.glass.role = "tab-bar";
    fitted.glass.n_tabs = tabs.count;
    fitted.glass.selected = key->tabs.count == tabs.count ? key->tabs.selected : tabs.selected;
  }
  if (!find_look (&fitted, fit, footage, settings, tracks, key)) {
    track_free (fitted.track);
    return;
  }
  if (isnan (fitted.explained))
    add_unexplained (fit, UNEXPLAINED_BACKDROP, key->outline);
  g_array_append_val (fit->glasses, fitted);
}

/* Real glass may cast a shadow that ours does not, so what lies near it is not held against the
 * backdrop. */
static void
find_strays (Fit *fit, Footage *footage, const RenderSettings *settings, double time_s)
{
  g_auto (Still) still = still_new (footage, settings, time_s, outlines_new ());
  const Subject *subject = &still.subject;

  add_known_glasses (&still, fit, time_s);

  g_autoptr (Picture) render = subject_draw (subject, NULL, subject->backdrop, 0, 0, 1);
  g_autoptr (Picture) expected =
      picture_make_writable (changes_dim_to_match (render, subject->capture));

  for (guint i = 0; i < subject->glasses->len; i++)
    if (glass_free_sides (&g_array_index (subject->glasses, Glass, i)))
      changes_excuse (expected, subject->capture,
                      glass_outline (&g_array_index (subject->glasses, Glass, i)),
                      SHADOW_REACH_PT * subject->scale);

  g_auto (Changes) changes = changes_find (expected, subject->capture, subject->scale);

  fit->stray_fraction = changes.fraction;
  for (guint i = 0; i < changes.boxes->len; i++) {
    Box box = g_array_index (changes.boxes, Box, i);

    add_unexplained (fit, UNEXPLAINED_CHANGE,
                     (Outline){box.x0, box.y0, box.x1 - box.x0, box.y1 - box.y0});
  }
}

/* Under a role that covers the frame all has changed, so glass with no rim shows only against that
 * role's render. It is sought in one frame, and taken to stay as long as the role does. */
static void
add_glass_on_cover (Fit *fit, Footage *footage, const RenderSettings *settings)
{
  const Track *cover = g_array_index (fit->glasses, FittedGlass, 0).track;
  double time_s = track_steadiest (cover)->time_s;
  g_auto (Still) still = still_new (footage, settings, time_s, outlines_new ());

  add_known_glasses (&still, fit, time_s);

  g_autoptr (Picture) render = subject_draw (&still.subject, NULL, still.backdrop, 0, 0, 1);
  g_autoptr (GPtrArray) tracks = g_ptr_array_new_with_free_func ((GDestroyNotify) track_free);
  g_autoptr (GArray) sightings = sightings_find (
      &(Frame){still.subject.capture, render, still.outlines, still.subject.scale, time_s},
      picture_box (render), NULL);

  for (guint i = 0; i < sightings->len; i++) {
    Sighting both[2] = {g_array_index (sightings, Sighting, i),
                        g_array_index (sightings, Sighting, i)};

    both[0].time_s = track_at (cover, 0)->time_s;
    if (both[0].evidence == EVIDENCE_CHANGED)
      g_ptr_array_add (
          tracks, track_new (both, 1 + (both[0].time_s < time_s), cover->lost_s, cover->scale));
  }
  for (guint i = 0; i < tracks->len; i++)
    add_glass (fit, footage, settings, tracks, tracks->pdata[i]);
}

static void
note_missed_hint (Fit *fit, Outline hint)
{
  for (guint i = 0; i < fit->glasses->len; i++) {
    const Track *track = g_array_index (fit->glasses, FittedGlass, i).track;

    for (guint j = 0; j < track->sightings->len; j++)
      if (box_share_in (outline_box (hint), outline_box (track_at (track, j)->outline)) > 0.5)
        return;
  }
  add_unexplained (fit, UNEXPLAINED_HINT, hint);
}

/* Brings the glass to px of the backdrop and to the scene's time, and finds its springs. */
static void
conclude (FittedGlass *fitted, const Footage *footage, double first_s)
{
  Track *track = fitted->track;

  fitted->appears = track_at (track, 0)->time_s > first_s + JITTER_S;
  track->lost_s -= footage->offset_s;
  track->scale /= capture_scale (footage, 1);
  for (guint i = track->sightings->len; i-- > 0;) {
    Sighting *sighting = track_at (track, i);

    sighting->time_s -= footage->offset_s;
    sighting->outline = footage_in_backdrop_px (footage, sighting->outline);
  }
  fitted->glass.selected = track_tabs (track).selected;
  fitted->springs = springs_find (track);

  Outline outline = track_at (track, fitted->appears ? springs_first_rest (track) : 0)->outline;

  /* With no rest as glass, the best that is known is where its spring ends or it is seen best. */
  if (track_is_lens (track) ||
      (fitted->appears && track_next_rest (track, 0).first == track->sightings->len))
    outline = fitted->springs->len > 0 && isinf (track->lost_s)
                  ? g_array_index (fitted->springs, Spring, 0).to
                  : track_steadiest (track)->outline;
  /* A faint first frame is often a little off. */
  if (outline_distance (outline, track_steadiest (track)->outline) <= 4 * track_rest_px (track))
    outline = track_steadiest (track)->outline;
  glass_set_outline (&fitted->glass, outline);
}

/* A glass lies on any larger one, and is drawn over it. */
static int
by_falling_area (gconstpointer a, gconstpointer b)
{
  double first = box_area (outline_box (track_steadiest (*(Track *const *) a)->outline));
  double second = box_area (outline_box (track_steadiest (*(Track *const *) b)->outline));

  return (first < second) - (first > second);
}

static void
clear_fitted (gpointer data)
{
  FittedGlass *fitted = data;

  g_free (fitted->name);
  track_free (fitted->track);
  g_array_unref (fitted->springs);
}

Fit *
fit_new (Footage *footage, const Options *options, const Measurement *measurement,
         const RenderSettings *settings, GError **error)
{
  const Source *backdrop = footage->backdrop;
  const Timeline *timeline = measurement->recording->timeline;
  guint first = timeline_find (timeline, footage->offset_s - SAME_TIME_S);
  GPtrArray *tracks = measurement->tracks;
  Fit *fit = g_new (Fit, 1);

  *fit = (Fit){g_array_new (FALSE, FALSE, sizeof (FittedGlass)),
               g_array_new (FALSE, FALSE, sizeof (Unexplained)),
               0,
               backdrop->width,
               backdrop->height,
               settings->scale,
               options->scale == 0 &&
                   device_scale (backdrop->width, backdrop->height) != settings->scale};
  g_array_set_clear_func (fit->glasses, clear_fitted);
  g_ptr_array_sort (tracks, by_falling_area);
  for (guint i = 0; i < tracks->len; i++) {
    progress_show ("Fitting looks", (double) i / tracks->len);
    add_glass (fit, footage, settings, tracks, tracks->pdata[i]);
  }
  if (fit->glasses->len > 0 &&
      !glass_free_sides (&g_array_index (fit->glasses, FittedGlass, 0).glass))
    add_glass_on_cover (fit, footage, settings);
  if (footage->backdrop_kind != BACKDROP_REBUILT)
    find_strays (fit, footage, settings, typical_time_s (measurement));
  for (guint i = 0; i < options->hints->len; i++)
    note_missed_hint (fit,
                      footage_in_capture_px (footage, g_array_index (options->hints, Outline, i)));
  for (guint i = 0; i < fit->glasses->len; i++) {
    g_array_index (fit->glasses, FittedGlass, i).name = g_strdup_printf ("fit%u", i);
    conclude (&g_array_index (fit->glasses, FittedGlass, i), footage,
              timeline_at (timeline, MIN (first, timeline->moments->len - 1))->time_s);
  }
  for (guint i = 0; i < fit->unexplained->len; i++) {
    Outline *outline = &g_array_index (fit->unexplained, Unexplained, i).outline;

    *outline = footage_in_backdrop_px (footage, *outline);
  }
  if (fit->stray_fraction > (fit->glasses->len > 0 ? MAX_STRAY_BESIDE_GLASS : MAX_STRAY) &&
      !FAIL (error,
             "The backdrop is not the capture's: %.0f %% of the frame differs, and not as glass "
             "would make it. Record the same screen, at the same place, without the glass",
             100 * fit->stray_fraction))
    g_clear_pointer (&fit, fit_free);
  return fit;
}

void
fit_free (Fit *fit)
{
  g_array_unref (fit->glasses);
  g_array_unref (fit->unexplained);
  g_free (fit);
}
