/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/kernels.h"

#include "config.h"

const GlassKernels *
glass_kernels_get (guint index)
{
#ifdef HAVE_X86_KERNELS
  if (index == 1 && __builtin_cpu_supports ("avx2"))
    return &glass_kernels_avx2;
  if (index == 2 && __builtin_cpu_supports ("avx512bw") && __builtin_cpu_supports ("avx512dq") &&
      __builtin_cpu_supports ("avx512vl"))
    return &glass_kernels_avx512;
#endif
  return index == 0 ? &glass_kernels_portable : NULL;
}

const GlassKernels *
glass_kernels_choose (void)
{
  const char *wanted = g_getenv ("GLASS_KERNELS");
  guint index = 0;

  while (glass_kernels_get (index + 1) && g_strcmp0 (glass_kernels_get (index)->name, wanted) != 0)
    index++;
  return glass_kernels_get (index);
}
