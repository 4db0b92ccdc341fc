/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The inside of the engine. input.c has the first three verbs, frame.c plans, and draw.c draws. */
#pragma once

#include "compose/composer.h"
#include "cpu/renderer.h"
#include "engine.h"
#include "state/schedule.h"

struct GlassEngine {
  GlassListener listener;
  gpointer data;

  /* Never held while a file is read, a frame is posed, or the application is called. */
  GMutex lock;
  GlassStore store;
  GlassSchedule schedule;
  GlassLive live; /* The last frame's glasses, on which touches land. */
  gboolean shows_touches;
  gboolean is_started, is_flowing;
  gboolean has_had_glass;                      /* The placeholder is no longer drawn. */
  gboolean has_had_commands, has_run_commands; /* Ever, and since the last frame. */
  GlassFrameParams prepared;                   /* Wallpapers are drawn for its size. */
  double stream_s, live_s;                     /* The times of the last frame, */
  gint64 shown_us; /* and on the monotonic clock if it was in real time, or else 0. */

  /* The planning thread's, from the start to the stop. */
  GlassAnimator *animator;
  GlassFrameState state;
  GArray *targets; /* The GlassLiveTargets that are filled while touches land on those of `live`. */
  GArray *dot_fills;
  const GstVideoFrame *input; /* The frame that is being drawn on, */
  GlassDrawing drawing;       /* and how. */
  GlassComposer *composer;
  GlassPlan plan;
  GlassCpuRenderer *cpu;
  struct GlassGlRenderer *gl;
};

#define GLASS_ENGINE_TELL(engine, what, ...)                                                       \
  ((engine)->listener.what ? (engine)->listener.what ((engine)->data, __VA_ARGS__) : (void) 0)

/* Releases the lock, and then gives the listener the store's notices. */
static inline void
glass_engine_unlock (GlassEngine *engine)
{
  g_autoptr (GArray) notices = g_steal_pointer (&engine->store.notices);

  g_mutex_unlock (&engine->lock);
  for (guint i = 0; notices && i < notices->len; i++)
    GLASS_ENGINE_TELL (engine, notice, &g_array_index (notices, GlassNotice, i));
}

/* As GST_ELEMENT_WARNING (), with the format and its arguments in place of the texts. */
#define GLASS_ENGINE_WARN(engine, domain, code, ...)                                               \
  do {                                                                                             \
    g_autoptr (GError) warning_ =                                                                  \
        g_error_new (GST_##domain##_ERROR, GST_##domain##_ERROR_##code, __VA_ARGS__);              \
    GLASS_ENGINE_TELL (engine, warn, warning_);                                                    \
  } while (0)

/* Warns of those of a glass's values that may not show as they were meant to. */
void glass_engine_warn_of_doubts (GlassEngine *engine, const char *glass,
                                  const GlassSettings *settings, GlassPropertySet properties);
