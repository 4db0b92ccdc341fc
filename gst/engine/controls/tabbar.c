/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A tab bar. Its travel is the indicator's place, in tabs; under a finger that rises into a lens.
 */
#include "content/arrange.h"
#include "content/label.h"
#include "controls/controls.h"
#include "motion/tween.h"

/* Measured on a phone. A held bar grows by BAR_SWELL, and the tab under its lens by HELD_TAB_GROWTH
 * more. */
#define BAR_SWELL 0.05f
#define HELD_TAB_GROWTH 0.18f
#define INDICATOR_INSET_PT 4.0f
#define FUSE_PT 16.0f
/* Measured on a simulator, before the bar's swell. */
#define LENS_GROWTH_PT 16.0f
/* Measured on phones: an indicator is this much wider than the pitch, with up to three tabs and
 * with more. A bar with icons has this pitch, until it is as wide as a phone allows. */
#define FEW_TABS_OVERLAP_PT 8.0f
#define MANY_TABS_OVERLAP_PT 9.4f
#define PITCH_PT 86.0f
#define WIDEST_PT 348.0f
/* Apple's: a bar of 62 pt becomes a circle of 48. */
#define CIRCLE_FRACTION (48 / 62.0f)
/* Authored. */
#define LABEL_PT 14.0f
#define HOVER_STRENGTH 0.5f
#define MIN_CIRCLE_ASPECT 0.9f
#define FADING_SIGMA_PT 8.0f

static float
overlap_pt (int n_tabs)
{
  return n_tabs <= 3 ? FEW_TABS_OVERLAP_PT : MANY_TABS_OVERLAP_PT;
}

static GlassSize
measure (const GlassSettings *settings, const GlassFrameParams *frame)
{
  int n_tabs = glass_tabs_count_places (settings);

  return (GlassSize){
      settings->icons
          ? MIN (n_tabs * PITCH_PT + overlap_pt (n_tabs) + 2 * INDICATOR_INSET_PT, WIDEST_PT)
          : 0};
}

/* The indicator at rest on a tab. */
static GlassRect
tab_rect (const GlassPose *bar, const GlassFrameParams *frame, float tab)
{
  GlassRect rect = bar->expanded;
  float inset_px = MIN (INDICATOR_INSET_PT * frame->scale, rect.height / 4);
  GlassRect inner =
      glass_rect_grow (rect, -MIN (inset_px / frame->pixel_aspect, rect.width / 4), -inset_px);
  float overlap_px = MIN (overlap_pt (glass_tabs_count_places (&bar->settings)) * frame->scale /
                              frame->pixel_aspect,
                          inner.width / 8);
  float pitch_px = (inner.width - overlap_px) / glass_tabs_count_places (&bar->settings);

  return (GlassRect){inner.x + tab * pitch_px, inner.y, pitch_px + overlap_px, inner.height};
}

static GlassTrack
track (const GlassPose *bar, const GlassFrameParams *frame)
{
  GlassRect first = tab_rect (bar, frame, 0);
  double origin_px = first.x + first.width / 2;
  double pitch_px = MAX (tab_rect (bar, frame, 1).x - first.x, 1e-3);

  return (GlassTrack){origin_px, pitch_px, glass_tabs_count_places (&bar->settings) - 1,
                      bar->travel.value};
}

/* The outline's spring is fitted to a simulator's recording, and the ink's is from one of the
 * projects that docs/controls.md cites. */
static const GlassSpring outline_spring = {360, 0.78f}, ink_spring = {607, 0.86f};

/* From expanded (0) to minimized (1). Springs are linear, so this sums what is left of each recent
 * change of `minimized`. */
static float
progress (GlassSpring spring, const GlassPose *bar, const GlassFlips *flips,
          const GlassFrameParams *frame)
{
  GlassTween left = glass_tween_spring (0, (GlassMotionState){1}, 0, spring, frame->reduce_motion);
  float sum = bar->settings.minimized;

  for (int i = 0; i < flips->count; i++)
    sum += (bar->settings.minimized == i % 2 ? 1 : -1) *
           glass_tween_at (&left, flips->ages_s[i]).value;
  return sum;
}

static GlassRect
circle_of (const GlassPose *bar, const GlassFrameParams *frame)
{
  GlassRect rect = bar->expanded;
  float side_px = MIN (rect.height, rect.width * frame->pixel_aspect),
        radius_px = CIRCLE_FRACTION * side_px / 2;

  return glass_rect_grow (
      (GlassRect){rect.x + side_px / 2 / frame->pixel_aspect, rect.y + rect.height / 2},
      radius_px / frame->pixel_aspect, radius_px);
}

static void
minimize (GlassPose *bar, const GlassFlips *flips, const GlassFrameParams *frame)
{
  float closed = progress (outline_spring, bar, flips, frame);
  GlassRect circle = circle_of (bar, frame);

  glass_lerp_floats (&bar->rect, &circle, sizeof circle, closed);
  /* A long bar would overshoot by more than the circle's width. */
  bar->rect.width = fmaxf (bar->rect.width, MIN_CIRCLE_ASPECT * circle.width);
  bar->rect.height = fmaxf (bar->rect.height, circle.height / 2);
  /* The ink goes before the outline closes on it, and comes back behind it. */
  bar->minimized = glass_saturate (fmaxf (closed, progress (ink_spring, bar, flips, frame)));
  bar->radius_px =
      glass_lerp (bar->radius_px, MAX (bar->radius_px, bar->rect.height / 2), bar->minimized);
}

/* The tabs keep their proportions, and shrink with the bar's height towards its leading end. */
static GlassRect
shrunk (const GlassPose *bar, GlassRect rect)
{
  GlassRect from = bar->expanded;
  float zoom = bar->rect.height / MAX (from.height, 1e-3f);

  return (GlassRect){bar->rect.x + (rect.x - from.x) * zoom, bar->rect.y + (rect.y - from.y) * zoom,
                     rect.width * zoom, rect.height * zoom};
}

/* Shifts a label or an icon so that it is centred on `to`. */
static void
shift_ink (GlassPart *part, GlassRect to)
{
  part->shift_x_px = to.x - part->rect.x + (to.width - part->rect.width) / 2;
  part->shift_y_px = to.y - part->rect.y + (to.height - part->rect.height) / 2;
}

/* Moves the ink of one tab, from `first` on. The selected tab's first part, its icon or else its
 * label, goes to the circle's middle. The rest blur and fade. */
static void
minimize_ink (GlassParts *parts, int first, gboolean is_selected, const GlassPose *bar,
              const GlassFrameParams *frame)
{
  float zoom = bar->rect.height / MAX (bar->expanded.height, 1e-3f);
  GlassRect circle = circle_of (bar, frame);

  for (GlassPart *part = &parts->parts[first]; part < parts->parts + parts->n_parts; part++) {
    GlassRect rect = glass_part_shifted (part);

    if (is_selected && part == &parts->parts[first]) {
      /* A label may be wider than the circle. */
      if (part->kind == GLASS_PART_LABEL) {
        GlassContentRequest request = glass_request_for_part (part, &bar->settings, frame);

        part->zoom *= glass_lerp (1,
                                  MIN (0.8f * circle.height /
                                           MAX (MIN (glass_label_measure (&request).width,
                                                     rect.width * frame->pixel_aspect),
                                                1),
                                       1),
                                  bar->minimized);
      }
      if (bar->minimized > 0.5f) {
        shift_ink (part, circle);
        part->rect = glass_part_shifted (part);
      }
      glass_lerp_floats (&rect, &circle, sizeof circle, bar->minimized);
      shift_ink (part, rect);
      part->lens_rect = glass_rect_grow (part->lens_rect, bar->expanded.width, bar->expanded.width);
      continue;
    }
    shift_ink (part, shrunk (bar, rect));
    part->zoom *= zoom;
    part->presence *= 1 - bar->minimized;
    part->softness_px = bar->minimized * FADING_SIGMA_PT * frame->scale;
  }
}

static GlassRect
lens_rect (const GlassPose *bar, const GlassFrameParams *frame)
{
  GlassRect lens = tab_rect (bar, frame, 0);
  float middle_px = bar->expanded.x + bar->expanded.width / 2;
  float growth_px = LENS_GROWTH_PT * frame->scale;
  GlassRect raised =
      glass_rect_scale (glass_rect_grow (lens, growth_px / 2 / frame->pixel_aspect, growth_px / 2),
                        1 + BAR_SWELL, 1 + BAR_SWELL);

  /* The bar's swell carries it, as it does the tabs. */
  lens.x = bar->knob_x + (bar->knob_x - middle_px) * BAR_SWELL * bar->swell - lens.width / 2;
  lens = glass_rect_grow (lens, (raised.width - lens.width) / 2 * bar->swell,
                          (raised.height - lens.height) / 2 * bar->swell);
  return glass_rect_scale (lens, 1 + bar->strain_x, 1 + bar->strain_y);
}

static void
layout (const GlassPose *bar, const GlassFrameParams *frame, GlassParts *parts)
{
  const GlassList *labels = glass_tabs_labels (&bar->settings);
  int n_items = MIN (glass_items_count (&bar->settings, labels), GLASS_MAX_TABS);
  float expanded = 1 - bar->minimized, pitch_px = track (bar, frame).step_px;
  float swell = 1 + BAR_SWELL * bar->swell, risen = glass_saturate (bar->swell) * expanded;
  gboolean is_minimizing = expanded < 1 || bar->rect.height != bar->expanded.height;
  double presence = bar->settings.presence;
  GlassRect lens = shrunk (bar, lens_rect (bar, frame));
  float radius_px = MAX (bar->radius_px - (bar->rect.height - lens.height) / 2, 0);
  GlassPart style = {.presence = presence, .font_pt = LABEL_PT, .lens_rect = lens};

  glass_parts_add_body (parts, bar,
                        glass_is_minimized (&bar->settings)
                            ? glass_button_outline (bar, frame)
                            : glass_rect_scale (bar->rect, swell, swell));
  parts->parts[0].clips = is_minimizing;
  if (n_items > 0)
    glass_parts_add (
        parts, (GlassPart){GLASS_PART_HIGHLIGHT, lens, radius_px, presence * (expanded - risen)});
  /* The pointer marks its tab, and the keyboard the chosen one. */
  if (n_items > 0)
    glass_items_add_highlight (
        parts, bar, bar->item > 0 ? shrunk (bar, tab_rect (bar, frame, bar->item - 1)) : lens,
        radius_px, HOVER_STRENGTH * bar->focus * (expanded - risen));
  for (int i = 0; i < n_items; i++) {
    GlassRect tab = tab_rect (bar, frame, i);
    float held = risen * glass_smoothstep (pitch_px, pitch_px / 4,
                                           fabsf (bar->knob_x - (tab.x + tab.width / 2)));

    tab = glass_rect_grow (tab, (pitch_px - tab.width) / 2, 0);
    style.zoom = 1 + HELD_TAB_GROWTH * held;
    if (!bar->settings.minimized)
      glass_parts_add (parts, (GlassPart){GLASS_PART_AREA, tab, .item = i + 1});

    int first = parts->n_parts;

    glass_items_add_stacked (parts, glass_item_at (&bar->settings, labels, i),
                             glass_rect_scale (tab, 0.9f, 1), style, frame);
    if (is_minimizing)
      minimize_ink (parts, first, i == lrint (bar->travel.target), bar, frame);
  }
  glass_parts_add_content (parts, bar);
  glass_parts_add (parts,
                   (GlassPart){GLASS_PART_GLASS, lens, GLASS_CAPSULE_PX, presence * risen, "lens",
                               GLASS_ROLE_LENS, FUSE_PT * frame->scale * bar->swell * expanded});
  glass_tabs_add_ink_on_lens (parts, bar, risen, 0, glass_accent_color (&bar->settings));
}

/* The springs are fitted to a simulator. The shortest press is measured on a phone, where the lens
 * stays up after a tap until it has reached its tab. */
static GlassPressStyle
press (const GlassPose *bar, const GlassFrameParams *frame)
{
  if (bar->settings.minimized)
    return glass_button_press (bar, frame);
  return (GlassPressStyle){{640, 1},
                           {780, 1, 0.013f},
                           .min_s = 0.215,
                           .min_s_per_pt = 0.274e-3,
                           .light = GLASS_LIGHT_EVEN};
}

static const GlassDrag drag = {.track = track, .jumps = TRUE, GLASS_FOLLOW_DRAG, GLASS_TABS_DRAG};

const GlassControl glass_tab_bar_control = {
    measure, glass_tabs_place, layout, press, &drag, &glass_lens_gel, .minimize = minimize};

GlassSpring
glass_tab_lens_init (GlassSettings *settings)
{
  settings->role = GLASS_ROLE_LENS;
  settings->gel = TRUE;
  return drag.settle;
}
