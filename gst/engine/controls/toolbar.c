/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A toolbar: its `items` and `icons` are separate buttons on one capsule, which lifts as a whole.
 */
#include "controls/controls.h"

/* Measured on a phone. */
#define PADDING_PT 5.0f
#define ICON_PITCH_PT 52.0f
#define LABEL_PT 17.0f
#define LABEL_WEIGHT 500
/* Authored. */
#define LABEL_PITCH_PT 80.0f
#define SEPARATOR_PT 9.0f
#define SEPARATOR_OPACITY 0.2f

static GlassSize
measure (const GlassSettings *settings, const GlassFrameParams *frame)
{
  int n_items = glass_items_count (settings, settings->items);
  float pitch_pt = settings->items ? LABEL_PITCH_PT : ICON_PITCH_PT;

  float width_pt = n_items > 0 ? 2 * PADDING_PT : 0;

  for (int i = 0; i < n_items; i++)
    width_pt += glass_item_at (settings, settings->items, i).is_separator ? SEPARATOR_PT : pitch_pt;
  return (GlassSize){width_pt};
}

static void
layout (const GlassPose *bar, const GlassFrameParams *frame, GlassParts *parts)
{
  int n_items = glass_items_count (&bar->settings, bar->settings.items), n_separators = 0;
  float column_px = frame->scale / frame->pixel_aspect;
  float padding_pt = MIN (PADDING_PT, glass_rect_short_side (bar->rect) / frame->scale / 8);
  GlassRect cell = glass_rect_grow (bar->rect, -padding_pt * column_px, -padding_pt * frame->scale);
  GlassPart style = {.presence = bar->settings.presence * bar->content_opacity,
                     .font_pt = LABEL_PT,
                     .zoom = 1,
                     .weight = LABEL_WEIGHT};

  for (int i = 0; i < n_items; i++)
    n_separators += glass_item_at (&bar->settings, bar->settings.items, i).is_separator;

  float pitch_px = MAX (cell.width - n_separators * SEPARATOR_PT * column_px, 0) /
                   MAX (n_items - n_separators, 1);

  glass_parts_add_body (parts, bar, glass_button_outline (bar, frame));
  for (int i = 0; i < n_items; cell.x += cell.width, i++) {
    GlassItem item = glass_item_at (&bar->settings, bar->settings.items, i);

    cell.width = item.is_separator ? SEPARATOR_PT * column_px : pitch_px;
    if (item.is_separator) {
      GlassRect line = glass_rect_grow (cell, (column_px - cell.width) / 2, -cell.height / 5);

      glass_parts_add (parts, (GlassPart){GLASS_PART_FILL, glass_parts_carry (parts, bar, line), 0,
                                          SEPARATOR_OPACITY * style.presence});
      continue;
    }
    /* The areas reach the capsule's edge, so that no touch on it misses them all. */
    glass_parts_add (parts, (GlassPart){GLASS_PART_AREA,
                                        glass_rect_grow (cell, 0, padding_pt * frame->scale),
                                        .item = i + 1});
    if (bar->item == i + 1)
      glass_items_add_highlight (parts, bar, cell, GLASS_CAPSULE_PX, MAX (bar->focus, bar->swell));
    glass_items_add_stacked (parts, item, glass_rect_scale (cell, 0.92f, 1), style, frame);
  }
  glass_parts_add_content (parts, bar);
}

const GlassControl glass_toolbar_control = {
    .measure = measure, .layout = layout, .press = glass_button_press, .has_items = TRUE};
