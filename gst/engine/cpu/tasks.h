/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Shares a batch of jobs between the calling thread and a GLib thread pool. A thread with nothing
 * to do spins briefly and then sleeps. Only one thread may call a runner at a time. */
#pragma once

#include <glib.h>

#define GLASS_MAX_WORKERS 8

typedef struct GlassTaskRunner GlassTaskRunner;

/* No two jobs run at once with the same `worker`, which is below GLASS_MAX_WORKERS. */
typedef void (*GlassJob) (gpointer data, int index, int worker);

GlassTaskRunner *glass_task_runner_new (void);
void glass_task_runner_free (GlassTaskRunner *runner);

/* How many threads, the caller among them, take on the batches to come. */
void glass_task_runner_set_size (GlassTaskRunner *runner, int n_workers);

/* Returns when all the jobs are done. */
void glass_task_runner_run (GlassTaskRunner *runner, int n_jobs, GlassJob job, gpointer data);
