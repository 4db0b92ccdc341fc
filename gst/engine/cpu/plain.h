/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The kernels that have no ORC program. Their files are compiled once for each set. */
#pragma once

#include "cpu/kernels.h"

GLASS_DECLARE_KERNEL (split);
GLASS_DECLARE_KERNEL (pair_means);
GLASS_DECLARE_KERNEL (reduce);
GLASS_DECLARE_KERNEL (read_pixels);
GLASS_DECLARE_KERNEL (mix_levels);
GLASS_DECLARE_KERNEL (block_depths);
GLASS_DECLARE_KERNEL (trace);
GLASS_DECLARE_KERNEL (trace_soft);
GLASS_DECLARE_KERNEL (trace_darkening);
GLASS_DECLARE_KERNEL (trace_levels);
GLASS_DECLARE_KERNEL (trace_moves);
GLASS_DECLARE_KERNEL (interleave);
GLASS_DECLARE_KERNEL (locate);
GLASS_DECLARE_KERNEL (gather);
GLASS_DECLARE_KERNEL (gather_apart);
GLASS_DECLARE_KERNEL (shade);
GLASS_DECLARE_KERNEL (darken);
GLASS_DECLARE_KERNEL (cast);
GLASS_DECLARE_KERNEL (sprite);
GLASS_DECLARE_KERNEL (extend);
GLASS_DECLARE_KERNEL (recode);

#define GLASS_PLAIN_KERNELS                                                                        \
  .split = KERNEL (split), .pair_means = KERNEL (pair_means), .reduce = KERNEL (reduce),           \
  .read_pixels = KERNEL (read_pixels), .mix_levels = KERNEL (mix_levels),                          \
  .block_depths = KERNEL (block_depths), .trace = KERNEL (trace),                                  \
  .trace_soft = KERNEL (trace_soft), .trace_darkening = KERNEL (trace_darkening),                  \
  .trace_levels = KERNEL (trace_levels), .trace_moves = KERNEL (trace_moves),                      \
  .interleave = KERNEL (interleave), .locate = KERNEL (locate),                                    \
  .gather_apart = KERNEL (gather_apart), .gather = KERNEL (gather), .shade = KERNEL (shade),       \
  .darken = KERNEL (darken), .cast = KERNEL (cast), .sprite = KERNEL (sprite),                     \
  .extend = KERNEL (extend), .recode = KERNEL (recode)
