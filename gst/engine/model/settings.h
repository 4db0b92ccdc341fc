/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a user can set: the per-glass properties, and those that hold for the whole frame. */
#pragma once

#include <glib.h>

#include "model/asset.h"
#include "model/bounds.h"
#include "model/geometry.h"
#include "model/list.h"

typedef enum {
  GLASS_ROLE_PILL,
  GLASS_ROLE_BUTTON,
  GLASS_ROLE_TOOLBAR,
  GLASS_ROLE_TAB_BAR,
  GLASS_ROLE_CLEAR,
  GLASS_ROLE_ICON,
  GLASS_ROLE_FOLDER,
  GLASS_ROLE_DOCK,
  GLASS_ROLE_TILE,
  GLASS_ROLE_TILE_ACTIVE,
  GLASS_ROLE_NOTIFICATION,
  GLASS_ROLE_LIVE_ACTIVITY,
  GLASS_ROLE_CLOCK,
  GLASS_ROLE_MENU,
  GLASS_ROLE_PANEL,
  GLASS_ROLE_CONTROL_CENTER,
  GLASS_ROLE_APP_LIBRARY,
  GLASS_ROLE_TODAY,
  GLASS_ROLE_SPOTLIGHT,
  GLASS_ROLE_COVER_SHEET,
  GLASS_ROLE_LENS,
  GLASS_ROLE_TEXT,
  GLASS_ROLE_POPUP_MENU,
  GLASS_ROLE_SWITCH,
  GLASS_ROLE_SLIDER,
  GLASS_ROLE_SCROLL_EDGE,
  GLASS_ROLE_SEGMENTED,
  GLASS_ROLE_ALERT,
  GLASS_N_ROLES
} GlassRole;

typedef enum {
  GLASS_PROFILE_REFINED,
  GLASS_PROFILE_MEASURED,
  GLASS_PROFILE_LEGACY,
  GLASS_PROFILE_IOS26,
  GLASS_N_PROFILES
} GlassProfile;

/* Row by row, from the top left (0) to the bottom right (8). */
typedef enum {
  GLASS_ANCHOR_CENTER = 4,
  GLASS_ANCHOR_BOTTOM = 7,
} GlassAnchor;

/* An anchor as fractions of the width and the height. */
typedef struct {
  float x, y;
} GlassAnchorPoint;

static inline GlassAnchorPoint
glass_anchor_point (GlassAnchor anchor)
{
  int row = (int) anchor / 3, column = (int) anchor % 3;

  return (GlassAnchorPoint){column / 2.0f, row / 2.0f};
}

typedef enum {
  GLASS_ALIGN_CENTER,
  GLASS_ALIGN_LEFT,
  GLASS_ALIGN_RIGHT,
} GlassAlign;

/* The fraction of the spare width that lies on the left. */
static inline float
glass_align_fraction (GlassAlign align)
{
  return align == GLASS_ALIGN_CENTER ? 0.5f : align == GLASS_ALIGN_RIGHT;
}

typedef enum {
  GLASS_TRANSITION_FORM,
  GLASS_TRANSITION_DROP,
  GLASS_TRANSITION_CUT,
} GlassTransition;

typedef enum {
  GLASS_SHAPE_RECTANGLE,
  GLASS_SHAPE_LABEL,
} GlassShapeKind;

/* Of a glass that has an `anchor` and nothing else to place it. Authored. */
#define GLASS_DEFAULT_MARGIN_PT 24

/* A negative `radius`, `dim`, `icon-size`, `padding`, `blur` or lens override stands for the role's
 * default. */
#define GLASS_ROLE_DEFAULT (-1.0)

/* One glass. docs/properties.md describes each field. Lengths are px of the frame as stored.
 * Texts (GRefStrings), images and lists are NULL or counted references, so that a copy allocates
 * nothing.
 */
typedef struct {
  GlassRole role;
  gboolean dark;
  double tint;
  double radius;
  double x, y, width, height; /* NAN where not set: the role's default place and size. */
  double margin;
  GlassAnchor anchor;
  guint tint_color;
  double formation, presence, press;
  double dim;
  gboolean adaptive, gel;
  double lens_amount, lens_height, lens_roundness;
  double blur, zoom;
  char *group;
  double spacing;
  char *inside, *follow;
  char *label, *sublabel, *font_desc;
  gboolean use_markup, fit_content;
  GlassAlign align;
  guint label_color;
  double icon_size, padding, max_width;
  GlassAsset *icon, *mask, *wallpaper;
  GlassList *tabs, *items, *icons;
  int selected, checked;
  gboolean minimized, clip;
  double value;
  guint accent_color;
  gboolean sensitive;
  char *source;
  double start, end; /* Negative where not set. */
  GlassTransition transition;
  GlassShapeKind shape;
  char *language;
} GlassSettings;

static inline gboolean
glass_has_text (const char *text)
{
  return text && *text;
}

static inline gboolean
glass_is_visible_text (const char *text)
{
  return text && text[strspn (text, " \t\r\n")];
}

/* The frame, and the switches that hold for all of its glass. */
typedef struct {
  int width, height;
  float pixel_aspect; /* How many times wider than tall a stored pixel is shown. */
  float scale;        /* Rows per pt. */
  GlassProfile profile;
  gboolean reduce_transparency, increase_contrast, reduce_motion;
} GlassFrameParams;

/* From px of the frame as stored to square px. */
static inline GlassRect
glass_frame_square (const GlassFrameParams *frame, GlassRect stored)
{
  stored.x *= frame->pixel_aspect;
  stored.width *= frame->pixel_aspect;
  return stored;
}

/* All of the frame, in square px. */
static inline GlassRect
glass_frame_rect (const GlassFrameParams *frame)
{
  return (GlassRect){0, 0, frame->width * frame->pixel_aspect, frame->height};
}

#define GLASS_PHONE_WIDTH_PT 390.0f
