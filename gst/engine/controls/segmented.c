/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A segmented control: a plain track, and a platter that rises into a lens while it moves. */
#include "controls/controls.h"

/* Measured on a phone. */
#define HEIGHT_PT 32.0f
#define INSET_PT 2.0f
#define LENS_GROWTH_X_PT 24.0f
#define LENS_GROWTH_Y_PT 16.0f
#define LABEL_PT 13.0f
#define LABEL_WEIGHT 500
#define SELECTED_WEIGHT 600
/* From one of the projects that docs/controls.md cites. */
#define TRACK_LIGHT 0xffeeeeef
#define TRACK_DARK 0xff1c1c1f
#define PLATTER_LIGHT 0xffffffff
#define PLATTER_DARK 0xff5a5a5f
/* Measured on a simulator: a coloured platter still tints the lens this much. */
#define LENS_TINT 0.1f
/* Authored. */
#define SEGMENT_PT 100.0f
#define HOVER_OPACITY 0.07f

static GlassSize
measure (const GlassSettings *settings, const GlassFrameParams *frame)
{
  return (GlassSize){SEGMENT_PT * glass_tabs_count_places (settings)};
}

static GlassTrack
track (const GlassPose *pose, const GlassFrameParams *frame)
{
  int n_places = glass_tabs_count_places (&pose->settings);
  double pitch_px = MAX (pose->rect.width / n_places, 1e-3);

  return (GlassTrack){pose->rect.x + pitch_px / 2, pitch_px, n_places - 1, pose->travel.value};
}

static void
layout (const GlassPose *pose, const GlassFrameParams *frame, GlassParts *parts)
{
  const GlassSettings *settings = &pose->settings;
  GlassRect cell = pose->rect;
  float unit_px = MIN (frame->scale, cell.height / HEIGHT_PT),
        column_px = unit_px / frame->pixel_aspect;
  float lifted = glass_saturate (pose->swell), opacity = glass_knob_opacity (settings);
  float radius_px = MAX (pose->radius_px - INSET_PT * unit_px, 0);

  cell.width = track (pose, frame).step_px;

  GlassRect platter = glass_rect_grow (cell, -MIN (INSET_PT * column_px, cell.width / 4),
                                       -INSET_PT * unit_px),
            hovered = platter;
  GlassRect lens =
      glass_rect_scale (glass_rect_grow (platter, LENS_GROWTH_X_PT / 2 * column_px * pose->swell,
                                         LENS_GROWTH_Y_PT / 2 * unit_px * pose->swell),
                        1 + pose->strain_x, 1 + pose->strain_y);
  GlassPart style = {.presence = opacity, .font_pt = LABEL_PT, .zoom = 1};
  guint32 accent = settings->accent_color;

  lens.x = pose->knob_x - lens.width / 2;
  style.lens_rect = lens;
  hovered.x += cell.width * (pose->item > 0 ? pose->item - 1 : pose->travel.value);
  glass_parts_add (parts, (GlassPart){GLASS_PART_FILL, pose->rect, pose->radius_px, opacity,
                                      .role = settings->role,
                                      .color = settings->dark ? TRACK_DARK : TRACK_LIGHT});
  for (int i = 0; i < glass_tabs_count_places (settings); cell.x += cell.width, i++) {
    style.weight = i == lrint (pose->travel.target) ? SELECTED_WEIGHT : LABEL_WEIGHT;
    glass_parts_add (parts, (GlassPart){GLASS_PART_AREA, cell, .item = i + 1});
    glass_items_add_beside (parts, glass_item_at (settings, glass_tabs_labels (settings), i),
                            glass_rect_scale (cell, 0.9f, 1), style, settings, frame);
  }
  glass_parts_add (parts, (GlassPart){GLASS_PART_GLASS, lens, GLASS_CAPSULE_PX, opacity * lifted,
                                      "lens", GLASS_ROLE_LENS});
  glass_parts_add (parts, (GlassPart){GLASS_PART_FILL, lens, radius_px + lifted * lens.height,
                                      opacity * glass_lerp (1, accent ? LENS_TINT : 0, lifted),
                                      .color = accent
                                                   ?: settings->dark ? PLATTER_DARK
                                                                     : PLATTER_LIGHT});
  glass_parts_add (parts, (GlassPart){GLASS_PART_FILL, hovered, radius_px,
                                      opacity * HOVER_OPACITY * pose->focus * (1 - lifted)});
  glass_tabs_add_ink_on_lens (
      parts, pose, lifted,
      accent && lifted < 0.5f && !settings->label_color ? glass_ink_on_color (accent) : 0, 0);
}

/* The growth is measured on a phone. It shrinks as a tab bar's lens does, which suits a simulator's
 * recording. */
static GlassPressStyle
press (const GlassPose *pose, const GlassFrameParams *frame)
{
  return (GlassPressStyle){{632, 1}, {780, 1}, .min_s = 0.215, .needs_knob = TRUE};
}

/* `follow` is from a simulator. */
static const GlassDrag drag = {
    .track = track, .taps_choose = TRUE, .follow = {780, 1}, GLASS_TABS_DRAG};

const GlassControl glass_segmented_control = {measure, glass_tabs_place, layout, press,
                                              &drag,   &glass_lens_gel};
