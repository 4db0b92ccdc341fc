/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Preloaded into a program, this makes its FFmpeg one that was built without x264. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <string.h>

const void *avcodec_find_encoder_by_name (const char *name);

const void *
avcodec_find_encoder_by_name (const char *name)
{
  const void *(*find) (const char *) = dlsym (RTLD_NEXT, __func__);

  return strcmp (name, "libx264") == 0 ? NULL : find (name);
}
