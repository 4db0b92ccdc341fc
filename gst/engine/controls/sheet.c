/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The cover sheet. Its travel is its bottom edge, as a fraction of the frame's height. */
#include "controls/controls.h"
#include "model/knots.h"

/* Measured on an iPhone 13: the pull over which the sheet's fold forms. */
#define FOLD_BEGINS_PT (350 / GLASS_PHONE_PX_PER_PT)
#define FOLD_FORMED_PT (500 / GLASS_PHONE_PX_PER_PT)
/* Authored. */
#define FOLD_RELAXES_S 0.05

static GlassTrack
track (const GlassPose *sheet, const GlassFrameParams *frame)
{
  return (GlassTrack){0, frame->height, 1,
                      (sheet->rect.y + sheet->rect.height) / (double) frame->height};
}

static void
move (GlassPose *sheet, const GlassTravel *travel, const GlassFrameParams *frame)
{
  float pull_px = MIN (travel->value, 1) * frame->height;
  float tracked = 1 - glass_saturate (travel->released_s / FOLD_RELAXES_S);
  float formed = glass_smoothstep (FOLD_BEGINS_PT, FOLD_FORMED_PT, pull_px / frame->scale);

  /* It slides, and grows where sliding would open a gap above it. */
  sheet->rect.height = MAX (sheet->rect.height, pull_px - MAX (sheet->rect.y, 0));
  sheet->rect.y = pull_px - sheet->rect.height;
  sheet->settings.formation = MAX (sheet->settings.formation, tracked * formed);
}

static void
close_sheet (GlassSettings *settings, const GlassFrameParams *frame)
{
  settings->height = frame->height;
  settings->y = -settings->height;
}

/* A closed sheet is hidden, or its dimming would still cost a pass over the whole frame. */
static void
layout (const GlassPose *sheet, const GlassFrameParams *frame, GlassParts *parts)
{
  glass_button_layout (sheet, frame, parts);
  if (sheet->rect.y + sheet->rect.height <= 0)
    parts->parts[0].presence = 0;
}

static const GlassDrag drag = {
    .properties = GLASS_BIT (Y) | GLASS_BIT (HEIGHT),
    .track = track,
    .move = move,
    .close = close_sheet,
    .jumps = TRUE,
    GLASS_PULL_DRAG,
};

const GlassControl glass_sheet_control = {.layout = layout, .drag = &drag};
