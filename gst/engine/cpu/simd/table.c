/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/plain.h"
#include "cpu/simd/vector.h"

const GlassKernels G_PASTE (glass_kernels_, GLASS_KERNEL_SET) = {
    .name = G_STRINGIFY (GLASS_KERNEL_SET),
    .read = KERNEL (read),
    .halve = KERNEL (halve),
    .filter = KERNEL (filter),
    .upsample = KERNEL (upsample),
    .mix = KERNEL (mix),
    .face = KERNEL (face),
    .block_depths = KERNEL (block_depths),
    .trace = KERNEL (trace),
    .trace_shadow = KERNEL (trace_shadow),
    .shade_run = KERNEL (shade_run),
    .shade_blocks = KERNEL (shade_blocks),
    .highlight = KERNEL (highlight),
    .fill = KERNEL (fill),
    .darken = KERNEL (darken),
    .sprite = KERNEL (sprite),
    .encode = KERNEL (encode),
    .encode_chroma = KERNEL (encode_chroma),
    .blend_luma = KERNEL (blend_luma),
    .blend = KERNEL (blend),
    .store = KERNEL (store),
    .split_bands = KERNEL (split_bands),
    .join_bands = KERNEL (join_bands),
};
