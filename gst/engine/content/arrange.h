/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Lays out a glass's own content: an icon, and beside it a label over a sublabel. These are pure
 * functions that any thread may call. Lengths are square px. */
#pragma once

#include "content/content.h"
#include "model/parts.h"

enum {
  GLASS_SLOT_ICON,
  GLASS_SLOT_LABEL,
  GLASS_SLOT_SUBLABEL,
  GLASS_N_SLOTS
};

typedef struct {
  GlassContentRequest request; /* Without its colour. It borrows from the settings. */
  gboolean is_filled;
  float width, height;
  float opacity;
} GlassSlot;

typedef struct {
  GlassSlot slots[GLASS_N_SLOTS];
  GlassSize size;      /* Of the glass that it is made for. */
  float max_radius_px; /* Rounder corners would cut into the text. */

  float padding_x, padding_y, icon_gap, line_gap;
  float align; /* From the leading edge (0) to the trailing edge (1). */
  gboolean is_rtl;
} GlassArrangement;

/* Typesets the content for a glass of a `given` size. Where a side is NAN it follows the content,
 * up to `limit`. */
void glass_arrangement_init (GlassArrangement *arrangement, const GlassSettings *settings,
                             const GlassFrameParams *frame, GlassSize given, GlassSize limit);

/* The same for a glass that fits its content, from its own `width` and `height`. */
void glass_arrangement_fit (GlassArrangement *arrangement, const GlassSettings *settings,
                            const GlassFrameParams *frame, GlassSize limit);

/* Where each slot lies, from the corner of a glass of this size. On a glass that is smaller than
 * the one it is made for, text is scaled down and never set again. */
void glass_arrangement_place (const GlassArrangement *arrangement, GlassSize size,
                              GlassRect rects[GLASS_N_SLOTS]);

/* Sets the request's width and height so that the label stays within `room`, and returns its size.
 * They are 0 if it fits anyway, so that one cached image serves any size of glass. Unless
 * `is_exact`, the room is rounded down by glass_size_step (). */
GlassSize glass_request_fit_label (GlassContentRequest *request, GlassSize room, gboolean is_exact);

/* Rounds a length down to one of a few sizes, of which `anchor_px` is one, so that an animation
 * rasterises only those. */
int glass_size_step (float length_px, float anchor_px);

/* For a part that is a label, at its natural size. */
GlassContentRequest glass_request_for_part (const GlassPart *label, const GlassSettings *settings,
                                            const GlassFrameParams *frame);
