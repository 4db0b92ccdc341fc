/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/outline.h"
#include "cpu/simd/vector.h"

#if GLASS_VECTOR_BITS == 512
const GlassKernels glass_kernels_avx512 = {
    .name = "avx512",
#else
const GlassKernels glass_kernels_avx2 = {
    .name = "avx2",
#endif
    .read = KERNEL (read),
    .halve = KERNEL (halve),
    .filter = KERNEL (filter),
    .upsample = KERNEL (upsample),
    .mix = KERNEL (mix),
    .face = KERNEL (face),
    .block_depths = KERNEL (block_depths),
    .trace = KERNEL (trace),
    .shade_run = KERNEL (shade_run),
    .shade_blocks = KERNEL (shade_blocks),
    .highlight = KERNEL (highlight),
    .fill = KERNEL (fill),
    .encode = KERNEL (encode),
    .subsample = KERNEL (subsample),
    .blend = KERNEL (blend),
    .store = KERNEL (store),
};
