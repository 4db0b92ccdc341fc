/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/tasks.h"

#include <stdatomic.h>

/* How long a thread spins before it sleeps. A frame's batches follow each other more closely than
 * a sleeping thread can wake. Authored. */
#define SPIN_US 100

struct GlassTaskRunner {
  GThreadPool *pool;
  int n_workers;
  atomic_bool awake[GLASS_MAX_WORKERS];
  atomic_int n_awake;

  /* The batch. A worker reads it only while it holds an unfinished job. */
  GlassJob job;
  gpointer data;
  int n_jobs;
  atomic_int unclaimed, unfinished;

  /* Wakes the caller when `unfinished` or `n_awake` reaches 0. */
  GMutex lock;
  GCond reached_zero;
};

static void
count_down (GlassTaskRunner *runner, atomic_int *count)
{
  if (--*count > 0)
    return;
  g_mutex_lock (&runner->lock);
  g_cond_signal (&runner->reached_zero);
  g_mutex_unlock (&runner->lock);
}

static void
wait_for_zero (GlassTaskRunner *runner, const atomic_int *count)
{
  gint64 until_us = g_get_monotonic_time () + SPIN_US;

  while (*count > 0 && g_get_monotonic_time () < until_us)
    g_thread_yield ();
  g_mutex_lock (&runner->lock);
  while (*count > 0)
    g_cond_wait (&runner->reached_zero, &runner->lock);
  g_mutex_unlock (&runner->lock);
}

/* Returns FALSE if no job was left. */
static gboolean
run_next_job (GlassTaskRunner *runner, int worker)
{
  int left = runner->unclaimed;

  while (left > 0 && !atomic_compare_exchange_weak (&runner->unclaimed, &left, left - 1))
    continue;
  if (left == 0)
    return FALSE;
  runner->job (runner->data, runner->n_jobs - left, worker);
  count_down (runner, &runner->unfinished);
  return TRUE;
}

/* Returning puts the thread to sleep in the pool. */
static void
run_worker (gpointer worker, gpointer data)
{
  GlassTaskRunner *runner = data;

  for (gint64 busy_us = g_get_monotonic_time (); g_get_monotonic_time () < busy_us + SPIN_US;) {
    if (run_next_job (runner, GPOINTER_TO_INT (worker)))
      busy_us = g_get_monotonic_time ();
    else
      g_thread_yield ();
  }
  runner->awake[GPOINTER_TO_INT (worker)] = FALSE;
  count_down (runner, &runner->n_awake);
}

GlassTaskRunner *
glass_task_runner_new (void)
{
  GlassTaskRunner *runner = g_new0 (GlassTaskRunner, 1);

  runner->pool = g_thread_pool_new (run_worker, runner, GLASS_MAX_WORKERS - 1, FALSE, NULL);
  runner->n_workers = 1;
  g_mutex_init (&runner->lock);
  g_cond_init (&runner->reached_zero);
  return runner;
}

void
glass_task_runner_free (GlassTaskRunner *runner)
{
  wait_for_zero (runner, &runner->n_awake);
  g_thread_pool_free (runner->pool, FALSE, TRUE);
  g_cond_clear (&runner->reached_zero);
  g_mutex_clear (&runner->lock);
  g_free (runner);
}

void
glass_task_runner_set_size (GlassTaskRunner *runner, int n_workers)
{
  runner->n_workers = CLAMP (n_workers, 1, GLASS_MAX_WORKERS);
}

void
glass_task_runner_run (GlassTaskRunner *runner, int n_jobs, GlassJob job, gpointer data)
{
  if (MIN (runner->n_workers, n_jobs) <= 1) {
    for (int i = 0; i < n_jobs; i++)
      job (data, i, 0);
    return;
  }

  runner->job = job;
  runner->data = data;
  runner->unfinished = runner->n_jobs = n_jobs;
  runner->unclaimed = n_jobs;
  for (int worker = 1; worker < MIN (runner->n_workers, n_jobs); worker++)
    if (!atomic_exchange (&runner->awake[worker], TRUE)) {
      runner->n_awake++;
      g_thread_pool_push (runner->pool, GINT_TO_POINTER (worker), NULL);
    }
  while (run_next_job (runner, 0))
    continue;
  wait_for_zero (runner, &runner->unfinished);
}
