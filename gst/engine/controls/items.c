/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The labels and icons of tabs, a toolbar's buttons and a menu's rows. */
#include "controls/controls.h"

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
glass_items_read (const GlassSettings *settings, char *const *labels,
                  GlassItem items[GLASS_MAX_ITEMS])
{
  int n_items = MAX (glass_count_items (labels), glass_count_items (settings->icons));

  for (int i = 0; i < n_items; i++) {
    const char *location = settings->icons[i] ? settings->icons[i]->location : "";

    items[i] = (GlassItem){
        glass_has_text (labels[i]) ? labels[i] : NULL,
        *location && !g_str_equal (location, "-") ? settings->icons[i] : NULL,
        g_str_equal (labels[i] ? labels[i] : location, "-"),
    };
  }
  return n_items;
}

void
glass_items_add_stacked (GlassParts *parts, const GlassItem *item, GlassRect cell, GlassPart style,
                         const GlassFrameParams *frame)
{
  gboolean has_both = item->icon && item->text;
  float shrink = MIN (cell.height / frame->scale / (has_both ? STACK_PT : ICON_PT * 1.4f), 1);
  float unit_px = frame->scale * shrink, middle = cell.y + cell.height / 2;

  if (item->icon) {
    GlassPart icon = style;
    float centre = middle + (has_both ? ICON_CENTRE_PT * unit_px * style.zoom : 0);

    icon.kind = GLASS_PART_ICON;
    icon.icon = item->icon;
    icon.rect = (GlassRect){cell.x, centre - ICON_PT * unit_px / 2, cell.width, ICON_PT * unit_px};
    glass_parts_add (parts, icon);
  }
  if (!item->text)
    return;
  style.kind = GLASS_PART_LABEL;
  style.text = item->text;
  style.rect = cell;
  if (has_both) {
    /* In steps, so that a bar whose height is animated does not set its text on every frame. */
    style.font_pt = CAPTION_PT * ceilf (shrink * 10) / 10;
    style.weight = CAPTION_WEIGHT;
    style.rect.height = 1.6f * CAPTION_PT * unit_px;
    style.rect.y = middle + CAPTION_CENTRE_PT * unit_px * style.zoom - style.rect.height / 2;
  }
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
