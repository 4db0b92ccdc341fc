/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/kernels.h"

#include <gst/gst.h>

#include "config.h"

const GlassKernels *
glass_kernels_get (guint index)
{
#if defined(HAVE_V128_KERNELS) && defined(__aarch64__)
  if (index == 1)
    return &glass_kernels_v128;
#elif defined(HAVE_V128_KERNELS)
  if (index == 1 && __builtin_cpu_supports ("sse4.1"))
    return &glass_kernels_v128;
#endif
#ifdef HAVE_AVX2_KERNELS
  if (index == 2 && __builtin_cpu_supports ("avx2"))
    return &glass_kernels_avx2;
#endif
#ifdef HAVE_AVX512_KERNELS
  if (index == 3 && __builtin_cpu_supports ("avx512bw") && __builtin_cpu_supports ("avx512dq") &&
      __builtin_cpu_supports ("avx512vl"))
    return &glass_kernels_avx512;
#endif
  return index == 0 ? &glass_kernels_portable : NULL;
}

static void
log_choice (const GlassKernels *kernels, const char *wanted)
{
  GstDebugCategory *category G_GNUC_UNUSED = NULL;

  GST_DEBUG_CATEGORY_INIT (category, "glasscpu", 0, "The CPU renderer");
  if (g_strcmp0 (kernels->name, wanted) == 0)
    GST_CAT_INFO (category, "Using the %s kernels, as GLASS_KERNELS asks", kernels->name);
  else if (wanted)
    GST_CAT_WARNING (category, "Using the %s kernels: GLASS_KERNELS=%s names no set that runs here",
                     kernels->name, wanted);
  else
    GST_CAT_INFO (category, "Using the %s kernels, the fastest that this processor runs",
                  kernels->name);
}

const GlassKernels *
glass_kernels_choose (void)
{
  const char *wanted = g_getenv ("GLASS_KERNELS");
  guint index = 0;

  while (glass_kernels_get (index + 1) && g_strcmp0 (glass_kernels_get (index)->name, wanted) != 0)
    index++;

  const GlassKernels *kernels = glass_kernels_get (index);

  log_choice (kernels, wanted);
  return kernels;
}
