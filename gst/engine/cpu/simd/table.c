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
    .decode = KERNEL (decode),
    .encode = KERNEL (encode),
    .encode_chroma = KERNEL (encode_chroma),
    .blend_luma = KERNEL (blend_luma),
    .blend = KERNEL (blend),
    .store = KERNEL (store),
    GLASS_PLAIN_KERNELS,
};
