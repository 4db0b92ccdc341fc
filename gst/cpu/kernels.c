#include "cpu/kernels.h"

#include "config.h"

const GlassKernels *
glass_kernels_choose (void)
{
#ifdef HAVE_AVX2
  if (__builtin_cpu_supports ("avx2") && g_strcmp0 (g_getenv ("GLASS_KERNELS"), "orc") != 0)
    return &glass_kernels_avx2;
#endif
  return &glass_kernels_portable;
}
