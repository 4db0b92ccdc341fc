#include "cpu/crew.h"

#include <stdatomic.h>

/* A frame's batches follow each other more closely than a sleeping thread can wake. */
#define LINGER_US 100

struct GlassCrew {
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
do_a_job (GlassCrew *crew, int worker)
{
  int left = crew->unclaimed;

  while (left > 0 && !atomic_compare_exchange_weak (&crew->unclaimed, &left, left - 1))
    continue;
  if (left == 0)
    return FALSE;
  crew->job (crew->data, crew->n_jobs - left, worker);
  crew->unfinished--;
  return TRUE;
}

static void
help (gpointer worker, gpointer data)
{
  GlassCrew *crew = data;

  for (gint64 busy_us = g_get_monotonic_time (); g_get_monotonic_time () < busy_us + LINGER_US;) {
    if (do_a_job (crew, GPOINTER_TO_INT (worker)))
      busy_us = g_get_monotonic_time ();
    else
      g_thread_yield ();
  }
  crew->awake[GPOINTER_TO_INT (worker)] = FALSE;
}

GlassCrew *
glass_crew_new (void)
{
  GlassCrew *crew = g_new0 (GlassCrew, 1);

  crew->pool = g_thread_pool_new (help, crew, GLASS_MAX_WORKERS - 1, FALSE, NULL);
  crew->n_workers = 1;
  return crew;
}

void
glass_crew_free (GlassCrew *crew)
{
  for (int worker = 1; worker < GLASS_MAX_WORKERS; worker++)
    while (crew->awake[worker])
      g_thread_yield ();
  g_thread_pool_free (crew->pool, FALSE, TRUE);
  g_free (crew);
}

void
glass_crew_set_size (GlassCrew *crew, int n_workers)
{
  crew->n_workers = CLAMP (n_workers, 1, GLASS_MAX_WORKERS);
}

void
glass_crew_run (GlassCrew *crew, int n_jobs, GlassJob job, gpointer data)
{
  if (MIN (crew->n_workers, n_jobs) <= 1) {
    for (int i = 0; i < n_jobs; i++)
      job (data, i, 0);
    return;
  }

  crew->job = job;
  crew->data = data;
  crew->unfinished = crew->n_jobs = n_jobs;
  crew->unclaimed = n_jobs;
  for (int worker = 1; worker < MIN (crew->n_workers, n_jobs); worker++)
    if (!atomic_exchange (&crew->awake[worker], TRUE))
      g_thread_pool_push (crew->pool, GINT_TO_POINTER (worker), NULL);
  while (crew->unfinished > 0)
    if (!do_a_job (crew, 0))
      g_thread_yield ();
}
