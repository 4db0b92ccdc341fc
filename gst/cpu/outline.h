/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The `block_depths` and `trace` kernels. outline.c is compiled once for each set of kernels. */
#pragma once

#include "cpu/kernels.h"

GLASS_DECLARE_KERNEL (block_depths);
GLASS_DECLARE_KERNEL (trace);
