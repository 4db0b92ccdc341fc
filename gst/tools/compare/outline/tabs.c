/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "outline/tabs.h"

#include <stdlib.h>

/* All authored. Long labels nearly touch, so ink is sought only at the height of the icons. It is
 * sharp, while what shows through the glass is not. */
#define FROM_HEIGHT 0.2
#define TO_HEIGHT 0.55
#define MARGIN_HEIGHTS 0.1
#define INK_LEVELS 32
#define WIDEST_GAP_HEIGHTS 0.16 /* Within one tab. */
#define NARROWEST_HEIGHTS 0.1
#define AT_TAB_HEIGHTS 0.15

static gboolean
column_has_ink (const Luma *luma, Outline bar, Outline indicator, int x, int step_px)
{
  for (int y = MAX (bar.y + FROM_HEIGHT * bar.height, luma->box.y0);
       y < MIN (bar.y + TO_HEIGHT * bar.height, luma->box.y1 - step_px); y++) {
    int level = *luma_at (luma, x, y);

    if (MAX (abs (*luma_at (luma, x + step_px, y) - level),
             abs (*luma_at (luma, x, y + step_px) - level)) >= INK_LEVELS &&
        outline_depth (&bar, x, y) > MARGIN_HEIGHTS * bar.height &&
        fabs (outline_depth (&indicator, x, y)) > MARGIN_HEIGHTS * bar.height)
      return TRUE;
  }
  return FALSE;
}

Tabs
tabs_find (const Luma *luma, Outline bar, Outline indicator)
{
  int step_px = MAX (lround (luma->scale * 2 / 3), 1), first = -1, last = 0;
  int end = MIN (bar.x + bar.width, luma->box.x1 - step_px);
  double middle = indicator.x + indicator.width / 2;
  Tabs tabs = {0, -1};

  for (int x = MAX (bar.x, luma->box.x0); x <= end && tabs.count < GLASS_MAX_TABS; x++) {
    if (first >= 0 && (x == end || x - last > WIDEST_GAP_HEIGHTS * bar.height)) {
      if (first < middle + AT_TAB_HEIGHTS * bar.height &&
          last > middle - AT_TAB_HEIGHTS * bar.height)
        tabs.selected = tabs.count;
      tabs.count += last - first >= NARROWEST_HEIGHTS * bar.height;
      first = -1;
    }
    if (x < end && column_has_ink (luma, bar, indicator, x, step_px)) {
      first = first < 0 ? x : first;
      last = x;
    }
  }
  if (tabs.count == 0) {
    tabs.count = CLAMP (lround (bar.width / indicator.width + 0.2), 1, GLASS_MAX_TABS);
    tabs.selected = tabs.count * (middle - bar.x) / bar.width;
  }
  return tabs.selected >= 0 && tabs.selected < tabs.count ? tabs : (Tabs){0};
}
