/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What several controls share. docs/controls.md gives the source of each figure. */
#pragma once

#include "model/control.h"

/* Fitted to drags on a simulator's tab bar. Pulls follow the finger in the same way. */
#define GLASS_FOLLOW_DRAG .follow = {640, 0.86f}

/* Authored: what the controls that are pulled from the top have in common. */
#define GLASS_PULL_DRAG                                                                            \
  .message = "glass-pulled", .key = "open", .type = G_TYPE_BOOLEAN, .is_vertical = TRUE,           \
  GLASS_FOLLOW_DRAG, .settle = {200, 1}, .flick_s = 0.2

/* What the controls with a `value` have in common. */
#define GLASS_VALUE_DRAG                                                                           \
  .properties = GLASS_BIT (VALUE), .writes = GLASS_PROPERTY_VALUE,                                 \
  .message = "glass-value-changed", .key = "value", .type = G_TYPE_DOUBLE

/* button.c: one glass that grows under a finger. */
GlassRect glass_button_outline (const GlassPose *pose, const GlassFrameParams *frame);
void glass_button_layout (const GlassPose *pose, const GlassFrameParams *frame, GlassParts *parts);
GlassPressStyle glass_button_press (const GlassPose *pose, const GlassFrameParams *frame);

/* tabbar.c: makes a glass a tab bar's lens, with its gel. Returns the spring that it slides on. */
GlassSpring glass_tab_lens_init (GlassSettings *settings);

/* tabs.c: a row of stops, of which one is `selected`. The control's drag has their track. The
 * travel on a tap and the rubber band are measured on a phone. */
#define GLASS_TABS_DRAG                                                                            \
  .properties = GLASS_BIT (SELECTED), .writes = GLASS_PROPERTY_SELECTED,                           \
  .message = "glass-tab-changed", .key = "selected", .type = G_TYPE_INT, .move = glass_tabs_move,  \
  .snaps = TRUE, .settle = {246, 0.856f}, .overrun_pt = 4.55f, .overrun_slope = 0.95f,             \
  .key_step = 1
/* `tabs`, or else `items`. */
const GlassList *glass_tabs_labels (const GlassSettings *settings);
/* The number of tabs. A bar with no items has a default number, so that its lens can move. */
int glass_tabs_count_places (const GlassSettings *settings);
void glass_tabs_place (GlassPose *pose, const GlassFrameParams *frame);
void glass_tabs_move (GlassPose *pose, const GlassTravel *travel, const GlassFrameParams *frame);
/* Adds a copy of each label and icon, to be drawn inside the lens. The lens bends them only while
 * it is between tabs. `color` and `accent` are as in GlassPart. */
void glass_tabs_add_ink_on_lens (GlassParts *parts, const GlassPose *pose, float risen,
                                 guint32 color, guint32 accent);

/* popup.c: the opening of a menu or an alert. */
extern const GlassDrag glass_menu_opening, glass_alert_opening;
void glass_popup_place (GlassPose *menu, const GlassFrameParams *frame);
void glass_popup_attach (GlassPose *menu, GlassRect source, const GlassFrameParams *frame);
void glass_popup_lead (GlassPose *menu, GlassPose *source, const GlassFrameParams *frame);
GlassPressStyle glass_popup_press (const GlassPose *menu, const GlassFrameParams *frame);
GlassPart glass_popup_body (const GlassPose *menu, const GlassFrameParams *frame);
float glass_popup_content_presence (const GlassPose *menu);

/* items.c: the labels and icons of tabs, buttons and rows. */
typedef struct {
  const char *text; /* Either may be NULL. */
  GlassAsset *icon;
  gboolean is_separator;
} GlassItem;

/* There are as many as the longer of `labels` and the settings' `icons`. */
int glass_items_count (const GlassSettings *settings, const GlassList *labels);
GlassItem glass_item_at (const GlassSettings *settings, const GlassList *labels, int index);
/* Adds an item's icon over its label, or either alone, about the centre of `cell`. `style` has
 * their presence, zoom and accent, and the font of a label that is alone. */
void glass_items_add_stacked (GlassParts *parts, GlassItem item, GlassRect cell, GlassPart style,
                              const GlassFrameParams *frame);
/* The same with the icon before the label, and as tall as a line of it. */
void glass_items_add_beside (GlassParts *parts, GlassItem item, GlassRect cell, GlassPart style,
                             const GlassSettings *settings, const GlassFrameParams *frame);
/* Adds a highlight for a cell of the pose at rest, where the body now has that cell. */
void glass_items_add_highlight (GlassParts *parts, const GlassPose *pose, GlassRect cell,
                                float radius_px, float strength);
/* White, or black on a light colour. */
guint32 glass_ink_on_color (guint32 color);
/* `accent-color`, or the system's blue. */
guint32 glass_accent_color (const GlassSettings *settings);

/* knob.c: the white capsule that turns into a lens while it is held. */
#define GLASS_KNOB_WIDTH_PT 37.0f
#define GLASS_KNOB_HEIGHT_PT 24.0f
extern const GlassGel glass_knob_gel;
GlassPressStyle glass_knob_press (const GlassPose *pose, const GlassFrameParams *frame);
/* `unit_px` is the knob's px per pt, and the two sizes are what it grows to. */
void glass_knob_layout (const GlassPose *pose, float unit_px, float held_width_pt,
                        float held_height_pt, const GlassFrameParams *frame, GlassParts *parts);
/* The opacity of a switch or a slider. */
float glass_knob_opacity (const GlassSettings *settings);
