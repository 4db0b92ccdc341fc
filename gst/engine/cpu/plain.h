/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The kernels in plain C, whose files are compiled once for each set. */
#pragma once

#include "cpu/kernels.h"

GLASS_DECLARE_KERNEL (block_depths);
GLASS_DECLARE_KERNEL (trace);
GLASS_DECLARE_KERNEL (trace_shadow);
GLASS_DECLARE_KERNEL (highlight);
GLASS_DECLARE_KERNEL (sprite);
GLASS_DECLARE_KERNEL (split_bands);
GLASS_DECLARE_KERNEL (join_bands);
