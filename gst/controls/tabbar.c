/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A tab bar. Its travel is the indicator's place, in tabs; under a finger that rises into a lens.
 */
#include "controls/controls.h"

/* Measured on a phone. The tab under the lens grows by that much more than the bar. */
#define BAR_SWELL 0.05f
#define HELD_TAB_GROWTH 0.18f
#define INDICATOR_INSET_PT 4.0f
#define FUSE_PT 16.0f
/* Measured on a simulator, before the bar's swell. */
#define LENS_GROWTH_PT 16.0f
/* Fitted to two four-tab bars: an indicator is this much wider than the pitch. */
#define INDICATOR_OVERLAP_PT 9.4f
/* Authored. A bar without labels still has places for its lens to rest. */
#define UNLABELLED_TABS 3
#define LABEL_PT 14.0f

static int
count_places (const GlassPose *bar)
{
  int n_labels = glass_count_items (bar->settings.tabs);

  return n_labels > 0 ? n_labels : UNLABELLED_TABS;
}

/* The indicator at rest on a tab. */
static GlassRect
tab_rect (const GlassPose *bar, const GlassFrameParams *frame, float tab)
{
  float inset_px = MIN (INDICATOR_INSET_PT * frame->scale, bar->rect.height / 4);
  GlassRect inner = glass_rect_grow (
      bar->rect, -MIN (inset_px / frame->pixel_aspect, bar->rect.width / 4), -inset_px);
  float overlap_px =
      MIN (INDICATOR_OVERLAP_PT * frame->scale / frame->pixel_aspect, inner.width / 8);
  float pitch_px = (inner.width - overlap_px) / count_places (bar);

  return (GlassRect){inner.x + tab * pitch_px, inner.y, pitch_px + overlap_px, inner.height};
}

static void
place (GlassPose *bar, const GlassFrameParams *frame)
{
  GlassRect tab = tab_rect (bar, frame, CLAMP (bar->settings.selected, 0, count_places (bar) - 1));

  bar->knob_x = tab.x + tab.width / 2;
}

static GlassTrack
track (const GlassPose *bar, const GlassFrameParams *frame)
{
  GlassRect first = tab_rect (bar, frame, 0);
  double origin_px = first.x + first.width / 2;
  double pitch_px = MAX (tab_rect (bar, frame, 1).x - first.x, 1e-3);

  return (GlassTrack){origin_px, pitch_px, count_places (bar) - 1,
                      (bar->knob_x - origin_px) / pitch_px};
}

static void
move (GlassPose *bar, double travel, double released_s, const GlassFrameParams *frame)
{
  GlassTrack line = track (bar, frame);

  bar->knob_x = line.origin_px + travel * line.step_px;
}

static GlassRect
lens_rect (const GlassPose *bar, const GlassFrameParams *frame)
{
  GlassRect lens = tab_rect (bar, frame, 0);
  float growth_px = LENS_GROWTH_PT * frame->scale;
  GlassRect raised =
      glass_rect_scale (glass_rect_grow (lens, growth_px / 2 / frame->pixel_aspect, growth_px / 2),
                        1 + BAR_SWELL, 1 + BAR_SWELL);

  lens.x = bar->knob_x - lens.width / 2;
  lens = glass_rect_grow (lens, (raised.width - lens.width) / 2 * bar->swell,
                          (raised.height - lens.height) / 2 * bar->swell);
  return glass_rect_scale (lens, 1 + bar->strain_x, 1 + bar->strain_y);
}

static void
layout (const GlassPose *bar, const GlassFrameParams *frame, GlassParts *parts)
{
  float swell = 1 + BAR_SWELL * bar->swell, risen = glass_saturate (bar->swell);
  float pitch_px = track (bar, frame).step_px;
  double presence = bar->settings.presence;
  GlassRect lens = lens_rect (bar, frame);

  glass_parts_add_body (parts, bar, glass_rect_scale (bar->rect, swell, swell));
  if (bar->settings.tabs[0])
    glass_parts_add (parts,
                     (GlassPart){GLASS_PART_HIGHLIGHT, lens,
                                 MAX (bar->radius_px - (bar->rect.height - lens.height) / 2, 0),
                                 presence * glass_saturate (1 - bar->swell)});
  for (int i = 0; i < glass_count_items (bar->settings.tabs); i++) {
    GlassRect tab = tab_rect (bar, frame, i);
    float held = risen * glass_smoothstep (pitch_px, pitch_px / 4,
                                           fabsf (bar->knob_x - (tab.x + tab.width / 2)));

    glass_parts_add (parts, (GlassPart){GLASS_PART_LABEL,
                                        glass_rect_grow (tab, (0.9f * pitch_px - tab.width) / 2, 0),
                                        .presence = presence, .text = bar->settings.tabs[i],
                                        .font_pt = LABEL_PT, .zoom = 1 + HELD_TAB_GROWTH * held});
  }
  glass_parts_add_content (parts, bar);
  glass_parts_add (parts,
                   (GlassPart){GLASS_PART_GLASS, lens, GLASS_MAX_COORDINATE_PX, presence * risen,
                               "lens", GLASS_ROLE_LENS, FUSE_PT * frame->scale * bar->swell});
}

/* The springs are fitted to a simulator. The shortest presses are authored. */
static const GlassPressStyle press = {
    {640, 1}, {780, 1}, 0.013, .min_s = 0.06, .min_changing_s = 0.16};

static const GlassDrag drag = {
    .properties = GLASS_BIT (SELECTED),
    .writes = GLASS_PROPERTY_SELECTED,
    .message = "glass-tab-changed",
    .key = "selected",
    .type = G_TYPE_INT,
    .track = track,
    .move = move,
    .snaps = TRUE,
    .jumps = TRUE,
    .follow = GLASS_FOLLOW_SPRING,
    .settle = GLASS_FOLLOW_SPRING,
    .overrun_pt = 10,
};

const GlassControl glass_tab_bar_control = {place, layout, &press, &drag, .has_knob = TRUE};
