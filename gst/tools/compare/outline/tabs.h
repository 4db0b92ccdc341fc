/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Finds the tabs of a tab bar from their icons and labels, however uneven their widths are. */
#pragma once

#include "outline/luma.h"

typedef struct {
  int count; /* 0 if it is no tab bar, or its indicator is between two tabs. */
  int selected;
} Tabs;

/* A bar with no ink at all has as many tabs as its indicator fits into it. */
Tabs tabs_find (const Luma *luma, Outline bar, Outline indicator);
