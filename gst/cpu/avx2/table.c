#include "cpu/avx2/vector.h"
#include "cpu/outline.h"

const GlassKernels glass_kernels_avx2 = {
    .name = "AVX2",
    .read = glass_avx2_read,
    .halve = glass_avx2_halve,
    .filter = glass_avx2_filter,
    .twice = glass_avx2_twice,
    .mix = glass_avx2_mix,
    .face = glass_avx2_face,
    .sound = glass_outline_sound_avx2,
    .trace = glass_outline_trace_avx2,
    .shade_run = glass_avx2_shade_run,
    .shade_blocks = glass_avx2_shade_blocks,
    .fill = glass_avx2_fill,
    .encode = glass_avx2_encode,
    .subsample = glass_avx2_subsample,
    .blend = glass_avx2_blend,
    .store = glass_avx2_store,
};
