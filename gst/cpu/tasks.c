/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/tasks.h"

#include <stdatomic.h>

/* A frame's batches follow each other more closely than a sleeping thread can wake. */
#define LINGER_US 100

struct GlassTaskRunner {
  GThreadPool *pool;
  int n_workers;
  atomic_bool awake[GLASS_MAX_WORKERS];

  /* The batch. A helper reads it only while it holds an unfinished job. */
  GlassJob job;
  gpointer data;
  int n_jobs;
  atomic_int unclaimed, unfinished;
};

static gboolean
do_a_job (GlassTaskRunner *runner, int worker)
{
  int left = runner->unclaimed;

  while (left > 0 && !atomic_compare_exchange_weak (&runner->unclaimed, &left, left - 1))
    continue;
  if (left == 0)
    return FALSE;
  runner->job (runner->data, runner->n_jobs - left, worker);
  runner->unfinished--;
  return TRUE;
}

static void
help (gpointer worker, gpointer data)
{
  GlassTaskRunner *runner = data;

  for (gint64 busy_us = g_get_monotonic_time (); g_get_monotonic_time () < busy_us + LINGER_US;) {
    if (do_a_job (runner, GPOINTER_TO_INT (worker)))
      busy_us = g_get_monotonic_time ();
    else
      g_thread_yield ();
  }
  runner->awake[GPOINTER_TO_INT (worker)] = FALSE;
}

GlassTaskRunner *
glass_task_runner_new (void)
{
  GlassTaskRunner *runner = g_new0 (GlassTaskRunner, 1);

  runner->pool = g_thread_pool_new (help, runner, GLASS_MAX_WORKERS - 1, FALSE, NULL);
  runner->n_workers = 1;
  return runner;
}

void
glass_task_runner_free (GlassTaskRunner *runner)
{
  for (int worker = 1; worker < GLASS_MAX_WORKERS; worker++)
    while (runner->awake[worker])
      g_thread_yield ();
  g_thread_pool_free (runner->pool, FALSE, TRUE);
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
    if (!atomic_exchange (&runner->awake[worker], TRUE))
      g_thread_pool_push (runner->pool, GINT_TO_POINTER (worker), NULL);
  while (runner->unfinished > 0)
    if (!do_a_job (runner, 0))
      g_thread_yield ();
}
