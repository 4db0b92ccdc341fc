/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Shows GLib's locks to ThreadSanitizer. They are built on futexes, which it cannot see inside a
 * library that was compiled without it. Only a build with -Db_sanitize=thread has any of this. */
#define _GNU_SOURCE
#include <glib.h>

#ifdef __SANITIZE_THREAD__
#include <dlfcn.h>
#include <sanitizer/tsan_interface.h>

#define REAL(function) ((__typeof__ (&function)) dlsym (RTLD_NEXT, #function))

void
g_mutex_lock (GMutex *mutex)
{
  REAL (g_mutex_lock) (mutex);
  __tsan_acquire (mutex);
}

void
g_mutex_unlock (GMutex *mutex)
{
  __tsan_release (mutex);
  REAL (g_mutex_unlock) (mutex);
}

void
g_cond_wait (GCond *cond, GMutex *mutex)
{
  __tsan_release (mutex);
  REAL (g_cond_wait) (cond, mutex);
  __tsan_acquire (mutex);
}

gboolean
g_cond_wait_until (GCond *cond, GMutex *mutex, gint64 end_us)
{
  __tsan_release (mutex);

  gboolean is_signalled = REAL (g_cond_wait_until) (cond, mutex, end_us);

  __tsan_acquire (mutex);
  return is_signalled;
}
#endif
