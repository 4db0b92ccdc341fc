/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A menu's rows, which scroll if they do not all fit. popup.c has its opening. */
#include "content/asset.h"
#include "controls/controls.h"

/* Measured on a phone. */
#define MAX_HEIGHT_PT 520.0f
#define PADDING_PT 10.0f
#define ROW_PT 42.0f
#define SEPARATOR_PT 21.0f
#define SEPARATOR_INSET_PT 24.0f
#define SEPARATOR_OPACITY 0.085f
#define HIGHLIGHT_RADIUS_PT 22.0f
#define LABEL_PT 17.0f
#define LABEL_WEIGHT 400
#define LABEL_OPACITY 0.96f
#define LABEL_X_PT 28.0f
#define ICON_CENTRE_PT 40.0f
#define LABEL_AFTER_ICON_X_PT 64.0f
#define TICK_CENTRE_PT 27.7f
#define AFTER_TICK_PT 15.0f /* With a tick, the icons and the labels begin this much later. */
/* Authored. */
#define ICON_PT 22.0f
#define TICK_PT 16.0f
#define MIN_SQUEEZE 0.7f /* Rows are squeezed this far into a given height, before they scroll. */
#define THUMB_PT 3.0f
#define THUMB_OPACITY 0.35f

/* Of the first `count` rows. */
static float
rows_height_pt (const GlassSettings *settings, int count)
{
  float height_pt = 0;

  for (int i = 0; i < MIN (count, glass_items_count (settings, settings->items)); i++)
    height_pt += glass_item_at (settings, settings->items, i).is_separator ? SEPARATOR_PT : ROW_PT;
  return height_pt;
}

static GlassSize
measure (const GlassSettings *settings, const GlassFrameParams *frame)
{
  float rows_pt = rows_height_pt (settings, GLASS_MAX_ITEMS);

  return (GlassSize){0, rows_pt > 0 ? MIN (2 * PADDING_PT + rows_pt, MAX_HEIGHT_PT) : 0};
}

/* Where the rows are when they have not scrolled. */
typedef struct {
  GlassRect view;
  float unit_px;   /* What a pt of their height takes. */
  int overflow_pt; /* How far they can scroll. */
} Rows;

static Rows
rows_of (const GlassPose *menu, const GlassFrameParams *frame)
{
  GlassRect view =
      glass_rect_grow (menu->rect, 0, -MIN (PADDING_PT * frame->scale, menu->rect.height / 4));
  float rows_pt = MAX (rows_height_pt (&menu->settings, GLASS_MAX_ITEMS), 1),
        view_pt = view.height / frame->scale;

  if (view_pt >= (isnan (menu->settings.height) ? rows_pt - 1 : MIN_SQUEEZE * rows_pt))
    return (Rows){view, view.height / rows_pt};
  return (Rows){view, frame->scale, lrintf (rows_pt - view_pt)};
}

/* It opens with the row that has the tick in its middle. */
static void
place (GlassPose *menu, const GlassFrameParams *frame)
{
  Rows rows = rows_of (menu, frame);
  float checked_pt = rows_height_pt (&menu->settings, menu->settings.checked) + ROW_PT / 2;

  glass_popup_place (menu, frame);
  menu->scroll_pt =
      CLAMP (roundf (checked_pt - rows.view.height / frame->scale / 2), 0, rows.overflow_pt);
}

static GlassTrack
scroll_track (const GlassPose *menu, const GlassFrameParams *frame)
{
  return (GlassTrack){0, -frame->scale, rows_of (menu, frame).overflow_pt, menu->scroll_pt};
}

/* The list may have been shortened since the gesture, so the offset is pulled back by as much. */
static void
scroll_to (GlassPose *menu, const GlassTravel *travel, const GlassFrameParams *frame)
{
  menu->scroll_pt = travel->value - MAX (travel->choice - rows_of (menu, frame).overflow_pt, 0);
}

/* NULL in a build that cannot draw symbols. */
static gpointer
load_tick (gpointer unused)
{
  GlassAsset *tick = glass_asset_new ("symbol:check");

  if (!glass_asset_load (tick, GLASS_PROPERTY_ICONS, NULL))
    g_clear_pointer (&tick, glass_asset_release);
  return tick;
}

static void
add_icon (GlassParts *parts, GlassPart style, GlassAsset *icon, GlassRect row, float centre_px,
          float side_px)
{
  style.kind = GLASS_PART_ICON;
  style.icon = icon;
  style.rect = (GlassRect){row.x + centre_px - side_px / 2, row.y, side_px, row.height};
  if (icon)
    glass_parts_add (parts, style);
}

static void
add_row (GlassParts *parts, const GlassSettings *settings, int index, GlassRect row,
         gboolean has_icons, GlassPart style, float column_px)
{
  static GOnce tick = G_ONCE_INIT;
  GlassItem item = glass_item_at (settings, settings->items, index);
  float indent_pt = settings->checked >= 0 ? AFTER_TICK_PT : 0;
  float label_x_px = (indent_pt + (has_icons ? LABEL_AFTER_ICON_X_PT : LABEL_X_PT)) * column_px;

  if (index == settings->checked)
    add_icon (parts, style, g_once (&tick, load_tick, NULL), row, TICK_CENTRE_PT * column_px,
              TICK_PT * column_px);
  add_icon (parts, style, item.icon, row, (indent_pt + ICON_CENTRE_PT) * column_px,
            ICON_PT * column_px);
  style.kind = GLASS_PART_LABEL;
  style.text = item.text;
  style.align = GLASS_ALIGN_LEFT;
  style.rect =
      (GlassRect){row.x + label_x_px, row.y,
                  MAX (row.width - label_x_px - 2 * PADDING_PT * column_px, 1), row.height};
  if (item.text)
    glass_parts_add (parts, style);
}

/* The scroll indicator. */
static void
add_thumb (GlassParts *parts, const GlassPose *menu, Rows rows, float shown,
           const GlassFrameParams *frame)
{
  float width_px = THUMB_PT * frame->scale / frame->pixel_aspect;
  float inset_px = MIN (menu->radius_px, menu->rect.height / 4),
        way_px = menu->rect.height - 2 * inset_px;
  float length_px =
      way_px * MAX (rows.view.height / (rows.view.height + rows.overflow_pt * frame->scale), 0.08f);
  GlassRect thumb = {menu->rect.x + menu->rect.width - 2.3f * width_px,
                     menu->rect.y + inset_px +
                         (way_px - length_px) * glass_saturate (menu->scroll_pt / rows.overflow_pt),
                     width_px, length_px};

  glass_parts_add (parts, (GlassPart){GLASS_PART_FILL, glass_parts_carry (parts, menu, thumb),
                                      GLASS_CAPSULE_PX, THUMB_OPACITY * shown});
}

/* Every row has an area, so that the keys can reach it, but only those in view are drawn. */
static void
layout (const GlassPose *menu, const GlassFrameParams *frame, GlassParts *parts)
{
  const GlassSettings *settings = &menu->settings;
  int n_items = glass_items_count (settings, settings->items);
  float column_px = frame->scale / frame->pixel_aspect, shown = glass_popup_content_presence (menu);
  GlassPart style = {.presence = LABEL_OPACITY * shown,
                     .font_pt = LABEL_PT,
                     .zoom = 1,
                     .weight = LABEL_WEIGHT,
                     .wraps_at = 1};
  GlassPart body = glass_popup_body (menu, frame);
  Rows rows = rows_of (menu, frame);
  GlassRect row = rows.view;
  gboolean has_icons = FALSE;

  for (int i = 0; i < n_items; i++)
    has_icons |= glass_item_at (settings, settings->items, i).icon != NULL;
  body.clips = rows.overflow_pt > 0 || body.radius_px > menu->radius_px || menu->travel.value != 1;
  glass_parts_add (parts, body);
  row.y -= menu->scroll_pt * frame->scale;
  for (int i = 0; i < n_items; row.y += row.height, i++) {
    gboolean is_separator = glass_item_at (settings, settings->items, i).is_separator;

    row.height = (is_separator ? SEPARATOR_PT : ROW_PT) * rows.unit_px;
    if (!is_separator)
      glass_parts_add (parts, (GlassPart){GLASS_PART_AREA, row, .item = i + 1});
    if (glass_rect_fraction_within (row, menu->rect) == 0)
      continue;
    if (is_separator) {
      GlassRect line = glass_rect_grow (row, -MIN (SEPARATOR_INSET_PT * column_px, row.width / 4),
                                        (frame->scale - row.height) / 2);

      glass_parts_add (parts, (GlassPart){GLASS_PART_FILL, glass_parts_carry (parts, menu, line), 0,
                                          SEPARATOR_OPACITY * shown});
      continue;
    }
    if (menu->item == i + 1)
      glass_items_add_highlight (
          parts, menu, glass_rect_grow (row, -MIN (PADDING_PT * column_px, row.width / 4), 0),
          HIGHLIGHT_RADIUS_PT * frame->scale, MAX (menu->focus, menu->swell) * shown);
    add_row (parts, settings, i, row, has_icons, style, column_px);
  }
  if (rows.overflow_pt > 0)
    add_thumb (parts, menu, rows, shown, frame);
  glass_parts_add_content (parts, menu);
}

/* A glide loses 0.2 % of its speed in each ms, as Apple's scroll views do: on this spring, that is
 * where the flick's 0.5 s take it. The rest is authored. */
static const GlassDrag scroll = {
    .track = scroll_track,
    .move = scroll_to,
    .is_vertical = TRUE,
    .is_continuous = TRUE,
    .slop_pt = 10,
    .settle = {4, 1},
    .rebound = {150, 1},
    .flick_s = 0.5,
    .min_flick_pt_per_s = 100,
    .overrun_pt = 100,
    .overrun_slope = 0.55f,
    .key_step = 2 * ROW_PT,
};

const GlassControl glass_menu_control = {measure,
                                         place,
                                         layout,
                                         glass_popup_press,
                                         &glass_menu_opening,
                                         .has_items = TRUE,
                                         .scroll = &scroll,
                                         .attach = glass_popup_attach,
                                         .lead = glass_popup_lead};
