/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The labels and icons of tabs, a toolbar's buttons and a menu's rows. */
#include "content/arrange.h"
#include "content/label.h"
#include "controls/controls.h"
#include "model/legibility.h"

/* Measured on a tab bar 62 pt tall, from its middle. */
#define STACK_PT 54.0f
#define ICON_PT 28.0f
#define ICON_CENTRE_PT (-7.5f)
#define CAPTION_PT 10.0f
#define CAPTION_CENTRE_PT 14.0f
#define CAPTION_WEIGHT 600
/* Apple's. */
#define BLUE_LIGHT 0xff0088ff
#define BLUE_DARK 0xff0091ff

int
glass_items_count (const GlassSettings *settings, const GlassList *labels)
{
  return MAX (glass_list_length (labels), glass_list_length (settings->icons));
}

GlassItem
glass_item_at (const GlassSettings *settings, const GlassList *labels, int index)
{
  GlassAsset *icon = glass_list_at (settings->icons, index);
  const char *label = glass_list_at (labels, index), *location = icon ? icon->location : "";

  return (GlassItem){glass_has_text (label) ? label : NULL,
                     *location && !g_str_equal (location, "-") ? icon : NULL,
                     g_str_equal (label ? label : location, "-")};
}

void
glass_items_add_stacked (GlassParts *parts, GlassItem item, GlassRect cell, GlassPart style,
                         const GlassFrameParams *frame)
{
  gboolean has_both = item.icon && item.text;
  float shrink = MIN (cell.height / frame->scale / (has_both ? STACK_PT : ICON_PT * 1.4f), 1);
  float unit_px = frame->scale * shrink, middle = cell.y + cell.height / 2;

  if (item.icon) {
    GlassPart icon = style;
    float centre = middle + (has_both ? ICON_CENTRE_PT * unit_px : 0);

    icon.kind = GLASS_PART_ICON;
    icon.icon = item.icon;
    icon.shift_y_px = (centre - middle) * (style.zoom - 1);
    icon.rect = (GlassRect){cell.x, centre - ICON_PT * unit_px / 2, cell.width, ICON_PT * unit_px};
    glass_parts_add (parts, icon);
  }
  if (!item.text)
    return;
  style.kind = GLASS_PART_LABEL;
  style.text = item.text;
  style.rect = cell;
  if (has_both) {
    /* In steps, so that a bar whose height is animated does not set its text on every frame. */
    style.font_pt = CAPTION_PT * ceilf (shrink * 10) / 10;
    style.weight = CAPTION_WEIGHT;
    style.rect.height = 1.6f * CAPTION_PT * unit_px;
    style.rect.y = middle + CAPTION_CENTRE_PT * unit_px - style.rect.height / 2;
    style.shift_y_px = CAPTION_CENTRE_PT * unit_px * (style.zoom - 1);
  }
  glass_parts_add (parts, style);
}

void
glass_items_add_beside (GlassParts *parts, GlassItem item, GlassRect cell, GlassPart style,
                        const GlassSettings *settings, const GlassFrameParams *frame)
{
  float side_px =
      MIN (1.4f * style.font_pt * frame->scale, 0.7f * cell.height) / frame->pixel_aspect;
  float before_px = item.icon ? MIN (side_px * (item.text ? 1.25f : 1), cell.width) : 0,
        text_px = 0;
  GlassPart icon = style;

  style.kind = GLASS_PART_LABEL;
  style.text = item.text;
  if (item.text) {
    GlassContentRequest request = glass_request_for_part (&style, settings, frame);

    text_px = MIN (glass_label_measure (&request).width / frame->pixel_aspect + 1,
                   cell.width - before_px);
  }
  icon.kind = GLASS_PART_ICON;
  icon.icon = item.icon;
  icon.rect = (GlassRect){cell.x + (cell.width - before_px - text_px) / 2, cell.y,
                          MIN (side_px, cell.width), cell.height};
  style.rect = (GlassRect){icon.rect.x + before_px, cell.y, text_px, cell.height};
  if (item.icon)
    glass_parts_add (parts, icon);
  if (text_px >= 1)
    glass_parts_add (parts, style);
}

void
glass_items_add_highlight (GlassParts *parts, const GlassPose *pose, GlassRect cell,
                           float radius_px, float strength)
{
  if (strength > 0)
    glass_parts_add (parts,
                     (GlassPart){GLASS_PART_HIGHLIGHT, glass_parts_carry (parts, pose, cell),
                                 radius_px, glass_saturate (strength) * parts->parts[0].presence});
}

guint32
glass_accent_color (const GlassSettings *settings)
{
  return settings->accent_color ? settings->accent_color : settings->dark ? BLUE_DARK : BLUE_LIGHT;
}

guint32
glass_ink_on_color (guint32 color)
{
  /* White has 3 to 1 up to here. */
  return glass_color_luminance (color) < 0.3f ? 0xffffffff : 0xff000000;
}
