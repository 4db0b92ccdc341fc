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
/* Measured on phones: an indicator is this much wider than the pitch, with up to three tabs and
 * with more. A bar with icons has this pitch, until it is as wide as a phone allows. */
#define FEW_TABS_OVERLAP_PT 8.0f
#define MANY_TABS_OVERLAP_PT 9.4f
#define PITCH_PT 86.0f
#define WIDEST_PT 348.0f
/* Authored. A bar without items still has places for its lens to rest. */
#define EMPTY_TABS 3
#define LABEL_PT 14.0f
#define HOVER_STRENGTH 0.5f

/* `items` serves too, as on a toolbar. */
static char *const *
labels_of (const GlassSettings *settings)
{
  return settings->tabs[0] ? settings->tabs : settings->items;
}

static int
count_places (const GlassSettings *settings)
{
  int n_tabs = MAX (glass_count_items (labels_of (settings)), glass_count_items (settings->icons));

  return n_tabs > 0 ? n_tabs : EMPTY_TABS;
}

static float
overlap_pt (int n_tabs)
{
  return n_tabs <= 3 ? FEW_TABS_OVERLAP_PT : MANY_TABS_OVERLAP_PT;
}

static GlassSize
measure (const GlassSettings *settings)
{
  int n_tabs = count_places (settings);

  return (GlassSize){
      settings->icons[0]
          ? MIN (n_tabs * PITCH_PT + overlap_pt (n_tabs) + 2 * INDICATOR_INSET_PT, WIDEST_PT)
          : 0};
}

/* The indicator at rest on a tab. */
static GlassRect
tab_rect (const GlassPose *bar, const GlassFrameParams *frame, float tab)
{
  float inset_px = MIN (INDICATOR_INSET_PT * frame->scale, bar->rect.height / 4);
  GlassRect inner = glass_rect_grow (
      bar->rect, -MIN (inset_px / frame->pixel_aspect, bar->rect.width / 4), -inset_px);
  float overlap_px =
      MIN (overlap_pt (count_places (&bar->settings)) * frame->scale / frame->pixel_aspect,
           inner.width / 8);
  float pitch_px = (inner.width - overlap_px) / count_places (&bar->settings);

  return (GlassRect){inner.x + tab * pitch_px, inner.y, pitch_px + overlap_px, inner.height};
}

static void
place (GlassPose *bar, const GlassFrameParams *frame)
{
  GlassRect tab =
      tab_rect (bar, frame, CLAMP (bar->settings.selected, 0, count_places (&bar->settings) - 1));

  bar->knob_x = tab.x + tab.width / 2;
}

static GlassTrack
track (const GlassPose *bar, const GlassFrameParams *frame)
{
  GlassRect first = tab_rect (bar, frame, 0);
  double origin_px = first.x + first.width / 2;
  double pitch_px = MAX (tab_rect (bar, frame, 1).x - first.x, 1e-3);

  return (GlassTrack){origin_px, pitch_px, count_places (&bar->settings) - 1,
                      (bar->knob_x - origin_px) / pitch_px};
}

static void
move (GlassPose *bar, const GlassTravel *travel, const GlassFrameParams *frame)
{
  GlassTrack line = track (bar, frame);

  bar->knob_x = line.origin_px + travel->value * line.step_px;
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
  GlassItem items[GLASS_MAX_ITEMS];
  int n_items = glass_items_read (&bar->settings, labels_of (&bar->settings), items);
  float swell = 1 + BAR_SWELL * bar->swell, risen = glass_saturate (bar->swell);
  float pitch_px = track (bar, frame).step_px;
  double presence = bar->settings.presence;
  GlassRect lens = lens_rect (bar, frame);
  float radius_px = MAX (bar->radius_px - (bar->rect.height - lens.height) / 2, 0);
  GlassPart style = {.presence = presence,
                     .font_pt = LABEL_PT,
                     .accent = glass_accent_color (&bar->settings),
                     .accent_rect = lens};

  glass_parts_add_body (parts, bar, glass_rect_scale (bar->rect, swell, swell));
  if (n_items > 0)
    glass_parts_add (parts,
                     (GlassPart){GLASS_PART_HIGHLIGHT, lens, radius_px, presence * (1 - risen)});
  /* The pointer marks its tab, and the keyboard the chosen one. */
  if (n_items > 0)
    glass_items_add_highlight (parts, bar,
                               bar->item > 0 ? tab_rect (bar, frame, bar->item - 1) : lens,
                               radius_px, HOVER_STRENGTH * bar->focus * (1 - risen));
  for (int i = 0; i < n_items; i++) {
    GlassRect tab = tab_rect (bar, frame, i);
    float held = risen * glass_smoothstep (pitch_px, pitch_px / 4,
                                           fabsf (bar->knob_x - (tab.x + tab.width / 2)));

    tab = glass_rect_grow (tab, (pitch_px - tab.width) / 2, 0);
    style.zoom = 1 + HELD_TAB_GROWTH * held;
    glass_parts_add (parts, (GlassPart){GLASS_PART_AREA, tab, .item = i + 1});
    glass_items_add_stacked (parts, &items[i], glass_rect_scale (tab, 0.9f, 1), style, frame);
  }
  glass_parts_add_content (parts, bar);
  glass_parts_add (parts,
                   (GlassPart){GLASS_PART_GLASS, lens, GLASS_CAPSULE_PX, presence * risen, "lens",
                               GLASS_ROLE_LENS, FUSE_PT * frame->scale * bar->swell});
}

/* The springs are fitted to a simulator. On a phone, the lens stays up for this long after a tap,
 * which is until it has arrived. */
static GlassPressStyle
press (const GlassPose *bar, const GlassFrameParams *frame)
{
  return (GlassPressStyle){{640, 1},
                           {780, 1, 0.013f},
                           .min_s = 0.215,
                           .min_s_per_pt = 0.274e-3,
                           .light = GLASS_LIGHT_EVEN};
}

/* The travel on a tap and the rubber band are measured on a phone. */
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
    .settle = {246, 0.856f},
    .overrun_pt = 4.55f,
    .overrun_slope = 0.95f,
    .key_step = 1,
};

const GlassControl glass_tab_bar_control = {measure, place, layout, press, &drag, &glass_lens_gel};

GlassSpring
glass_tab_lens_init (GlassSettings *settings)
{
  settings->role = GLASS_ROLE_LENS;
  settings->gel = TRUE;
  return drag.settle;
}
