/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The benchmarks' clock. */
#pragma once

#include <time.h>

static inline double
now_ms (clockid_t clock)
{
  struct timespec time;

  clock_gettime (clock, &time);
  return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}
