/* Shares a batch of jobs between the calling thread and a GLib thread pool. */
#pragma once

#include <glib.h>

#define GLASS_MAX_WORKERS 8

typedef struct GlassCrew GlassCrew;

/* No two jobs run at once with the same `worker`, which is below GLASS_MAX_WORKERS. */
typedef void (*GlassJob) (gpointer data, int index, int worker);

GlassCrew *glass_crew_new (void);
void glass_crew_free (GlassCrew *crew);

/* How many threads, the caller among them, take on the batches to come. */
void glass_crew_set_size (GlassCrew *crew, int n_workers);

/* Returns when all the jobs are done. */
void glass_crew_run (GlassCrew *crew, int n_jobs, GlassJob job, gpointer data);
