/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a tab bar and a segmented control share. The travel is the knob's place, in tabs. */
#include "controls/controls.h"

/* Authored. */
#define EMPTY_TABS 3
/* The lens bends ink once it is this far, in tabs, from the nearest. */
#define BEND_FROM 0.03f
#define BEND_FULL 0.18f

const GlassList *
glass_tabs_labels (const GlassSettings *settings)
{
  return settings->tabs ? settings->tabs : settings->items;
}

int
glass_tabs_count_places (const GlassSettings *settings)
{
  int n_tabs = glass_items_count (settings, glass_tabs_labels (settings));

  return n_tabs > 0 ? MIN (n_tabs, GLASS_MAX_TABS) : EMPTY_TABS;
}

void
glass_tabs_move (GlassPose *pose, const GlassTravel *travel, const GlassFrameParams *frame)
{
  pose->travel = *travel;

  GlassTrack track = glass_control_of (&pose->settings)->drag->track (pose, frame);

  pose->knob_x = track.origin_px + travel->value * track.step_px;
}

void
glass_tabs_place (GlassPose *pose, const GlassFrameParams *frame)
{
  int tab = CLAMP (pose->settings.selected, 0, glass_tabs_count_places (&pose->settings) - 1);

  pose->expanded = pose->rect;
  glass_tabs_move (pose, &(GlassTravel){tab, tab, .choice = tab}, frame);
}

void
glass_tabs_add_ink_on_lens (GlassParts *parts, const GlassPose *pose, float risen, guint32 color,
                            guint32 accent)
{
  double travel = CLAMP (pose->travel.value, 0, glass_tabs_count_places (&pose->settings) - 1);

  for (int i = 0, n_parts = parts->n_parts; i < n_parts; i++) {
    GlassPart ink = parts->parts[i];

    ink.is_on_lens = TRUE;
    ink.color = color;
    ink.accent = accent;
    ink.bend = risen * glass_smoothstep (BEND_FROM, BEND_FULL, fabs (travel - rint (travel)));
    if (ink.kind == GLASS_PART_LABEL || ink.kind == GLASS_PART_ICON)
      glass_parts_add (parts, ink);
  }
}
