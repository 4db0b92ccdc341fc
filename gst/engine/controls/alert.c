/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* An alert: an icon, a title and a message over its buttons. */
#include "content/arrange.h"
#include "controls/controls.h"
#include "model/place.h"

/* Measured on a simulator. */
#define TEXT_INSET_PT 30.0f
#define TITLE_PT 17.0f
#define MESSAGE_PT 15.0f
#define ICON_PT 48.0f
#define BUTTON_PT 48.0f
#define BUTTON_INSET_PT 16.0f
#define BUTTON_GAP_PT 8.0f
#define BUTTON_OPACITY 0.1f
/* Apple's: it comes in from this size. */
#define ENTERING_ZOOM 1.2f
/* Authored. */
#define MESSAGE_OPACITY 0.75f /* Apple's 0.6 is too faint over video. */
#define PADDING_PT 22.0f
#define TEXT_GAP_PT 7.0f
#define HIGHLIGHT_OPACITY 0.14f
#define SIGMA_PT 30.0f /* No stripes 48 pt apart show through a simulator's alert. */
#define TINT_GAIN 2    /* It shows little of its page's colour. */
#define SHRINK_STEP 0.93f
#define MIN_SHRINK 0.1f
/* Stacks it over every open menu and its source. */
#define RISE (1 << 20)

/* Lays the content out from the top, in square px from the alert's corner. */
typedef struct {
  const GlassSettings *settings;
  const GlassFrameParams *frame;
  float width, shrink;
  float y;              /* The bottom of what has been laid out. */
  GlassPart heading[3]; /* The icon, the title and the message. */
  GlassRect button;     /* The first. */
  int n_columns;
} Column;

static GlassSize
measure_label (const Column *column, const GlassPart *label, float width)
{
  GlassContentRequest request = glass_request_for_part (label, column->settings, column->frame);

  return glass_request_fit_label (&request, (GlassSize){width, GLASS_MAX_IMAGE_PX}, FALSE);
}

static GlassPart
stack_text (Column *column, const char *text, float font_pt, int weight, float opacity)
{
  float unit_px = column->frame->scale * column->shrink;
  float inset_px = MIN (TEXT_INSET_PT * unit_px, column->width / 8);
  GlassPart label = {GLASS_PART_LABEL,
                     {inset_px, column->y, column->width - 2 * inset_px},
                     .text = text,
                     .font_pt = TITLE_PT,
                     .zoom = 1,
                     .weight = weight,
                     .align = column->settings->align,
                     .wraps_at = column->shrink * font_pt / TITLE_PT,
                     .is_markup = column->settings->use_markup};

  if (!glass_is_visible_text (text))
    return label;
  label.presence = opacity;
  label.rect.height = measure_label (column, &label, label.rect.width).height;
  column->y += label.rect.height + TEXT_GAP_PT * unit_px;
  /* The room of a label is rounded down, so it needs some to spare. */
  label.rect = glass_rect_grow (label.rect, 0, label.rect.height / 8 + 1);
  return label;
}

static GlassPart
button_label (const Column *column, int index)
{
  gboolean is_default = index == column->settings->checked;

  return (GlassPart){GLASS_PART_LABEL,
                     .text = glass_list_at (column->settings->items, index),
                     .font_pt = TITLE_PT,
                     .zoom = 1,
                     .weight = is_default ? 600 : 500,
                     .wraps_at = column->shrink};
}

/* Two buttons stand side by side if their labels fit. */
static Column
stack (const GlassSettings *settings, const GlassFrameParams *frame, float width, float shrink)
{
  float unit_px = frame->scale * shrink, inset_px = MIN (BUTTON_INSET_PT * unit_px, width / 8);
  float half_px = (width - BUTTON_GAP_PT * unit_px) / 2 - inset_px;
  int n_buttons = glass_list_length (settings->items);
  Column column = {
      settings, frame, width, shrink, PADDING_PT * unit_px, .n_columns = n_buttons == 2 ? 2 : 1};

  if (settings->icon) {
    float side_px = (settings->icon_size >= 0 ? settings->icon_size : ICON_PT) * unit_px;
    float room_px = width - 2 * TEXT_INSET_PT * unit_px - side_px;

    column.heading[0] = (GlassPart){
        GLASS_PART_ICON,
        {(width - side_px) / 2 + room_px * (glass_align_fraction (settings->align) - 0.5f),
         column.y - TEXT_GAP_PT * unit_px, side_px, side_px},
        .presence = side_px > 0,
        .color = glass_accent_color (settings),
        .icon = settings->icon,
        .zoom = 1};
    column.y += side_px + TEXT_GAP_PT * unit_px;
  }
  column.heading[1] = stack_text (&column, settings->label, TITLE_PT, 600, 1);
  column.heading[2] = stack_text (&column, settings->sublabel, MESSAGE_PT, 400, MESSAGE_OPACITY);
  column.y += (PADDING_PT - TEXT_GAP_PT) * unit_px;
  for (int i = 0; i < 2 && column.n_columns == 2; i++) {
    GlassPart label = button_label (&column, i);

    if (measure_label (&column, &label, GLASS_MAX_IMAGE_PX).width > half_px - 2 * inset_px)
      column.n_columns = 1;
  }
  column.button =
      (GlassRect){inset_px, column.y, column.n_columns == 2 ? half_px : width - 2 * inset_px,
                  BUTTON_PT * unit_px};
  if (n_buttons > 0)
    column.y +=
        ((BUTTON_PT + BUTTON_GAP_PT) * n_buttons / column.n_columns - BUTTON_GAP_PT) * unit_px +
        inset_px;
  return column;
}

static GlassSize
measure (const GlassSettings *settings, const GlassFrameParams *frame)
{
  float width_pt = glass_roles[settings->role].width_pt;
  float width_px = isnan (settings->width)
                       ? MIN (width_pt * frame->scale,
                              GLASS_MAX_MEASURED_FRACTION * frame->width * frame->pixel_aspect)
                       : settings->width * frame->pixel_aspect;

  return (GlassSize){width_pt,
                     2 * ceilf (stack (settings, frame, width_px, 1).y / 2) / frame->scale};
}

static void
place (GlassPose *alert, const GlassFrameParams *frame)
{
  glass_popup_place (alert, frame);
  alert->rise = RISE;
  if (alert->settings.blur < 0)
    alert->settings.blur = SIGMA_PT;
  alert->settings.tint = MIN (TINT_GAIN * alert->settings.tint, 100);
}

/* Unlike a menu, an alert is not placed by its source. */
static void
attach (GlassPose *alert, GlassRect source, const GlassFrameParams *frame)
{
}

/* Adds a part that is in the column's coordinates. Returns its rectangle in the frame's. */
static GlassRect
add_placed (GlassParts *parts, const GlassPose *alert, GlassPart part,
            const GlassFrameParams *frame)
{
  GlassRect rect = {alert->rect.x + part.rect.x / frame->pixel_aspect, alert->rect.y + part.rect.y,
                    part.rect.width / frame->pixel_aspect, part.rect.height};

  part.rect = rect;
  part.presence *= parts->parts[0].presence;
  if (part.presence > 0 || part.kind == GLASS_PART_AREA)
    glass_parts_add (parts, part);
  return rect;
}

static void
add_button (GlassParts *parts, const GlassPose *alert, const Column *column, int index,
            GlassRect button)
{
  GlassRect drawn = glass_parts_carry (
      parts, alert,
      add_placed (parts, alert, (GlassPart){GLASS_PART_AREA, button, .item = index + 1},
                  column->frame));
  guint32 color = index == alert->settings.checked ? glass_accent_color (&alert->settings) : 0;
  double presence = parts->parts[0].presence;
  GlassPart label = button_label (column, index);

  glass_parts_add (parts, (GlassPart){GLASS_PART_FILL, drawn, GLASS_CAPSULE_PX,
                                      presence * (color ? 1 : BUTTON_OPACITY), .color = color});
  if (alert->item == index + 1)
    glass_parts_add (parts, (GlassPart){GLASS_PART_FILL, drawn, GLASS_CAPSULE_PX,
                                        presence * HIGHLIGHT_OPACITY *
                                            glass_saturate (MAX (alert->focus, alert->swell))});
  label.rect = glass_rect_grow (button, -MIN (button.height, button.width) / 4, 0);
  label.presence = glass_is_visible_text (label.text);
  label.color = color ? glass_ink_on_color (color) : 0;
  add_placed (parts, alert, label, column->frame);
}

/* In a glass that is too short for it, all of the content shrinks. */
static void
layout (const GlassPose *alert, const GlassFrameParams *frame, GlassParts *parts)
{
  float width_px = alert->rect.width * frame->pixel_aspect, open = alert->travel.value;
  float zoom =
      alert->travel.target == 1 && !frame->reduce_motion ? glass_lerp (ENTERING_ZOOM, 1, open) : 1;
  Column column = stack (&alert->settings, frame, width_px, 1);

  while (column.y > alert->rect.height + 1 && column.shrink > MIN_SHRINK)
    column = stack (&alert->settings, frame, width_px, column.shrink * SHRINK_STEP);
  glass_parts_add (parts, (GlassPart){GLASS_PART_GLASS, glass_rect_scale (alert->rect, zoom, zoom),
                                      alert->radius_px * zoom * column.shrink,
                                      alert->settings.presence * glass_saturate (open),
                                      .role = alert->settings.role,
                                      .clips = column.y > alert->rect.height + 1});

  /* In a taller glass, the buttons keep to the bottom, and the rest to the middle of what is left.
   */
  float spare_px = MAX (alert->rect.height - column.y, 0);

  for (guint i = 0; i < G_N_ELEMENTS (column.heading); i++) {
    column.heading[i].rect.y += spare_px / 2;
    add_placed (parts, alert, column.heading[i], frame);
  }
  for (int i = 0; i < glass_list_length (alert->settings.items); i++) {
    GlassRect button = column.button;
    float gap_px = BUTTON_GAP_PT * frame->scale * column.shrink;

    button.x += column.n_columns == 2 ? i * (button.width + gap_px) : 0;
    button.y += spare_px + (column.n_columns == 2 ? 0 : i * (button.height + gap_px));
    add_button (parts, alert, &column, i, button);
  }
}

const GlassControl glass_alert_control = {measure,
                                          place,
                                          layout,
                                          glass_popup_press,
                                          &glass_alert_opening,
                                          .has_items = TRUE,
                                          .is_modal = TRUE,
                                          .attach = attach};
