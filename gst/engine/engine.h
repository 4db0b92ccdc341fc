/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The engine owns the state of every glass, and draws it. It has no element, pad or GObject of its
 * own. It is linked in, not installed, so it promises no ABI.
 *
 * Its life has five verbs: load a scene, submit edits, touch, plan a time, and draw a frame. Any
 * thread may do the first three at any time, and none of them waits while a frame is planned or
 * drawn. One thread at a time starts the engine, plans and draws, and stops it.
 *
 * A mistake is an error until the first frame has been planned. After that it is a warning or a
 * refusal, and the picture goes on. */
#pragma once

/* The types of the calls below, and what else a caller needs to describe frames and values. */
#include "compose/state.h"
#include "content/label.h"
#include "cpu/colour.h"
#include "cpu/formats.h"
#include "cues/captions.h"
#include "cues/file.h"
#include "cues/text.h"
#include "model/place.h"
#include "model/profiles.h"
#include "scene/notation.h"
#include "state/animator.h"

typedef struct GlassEngine GlassEngine;

/* What the engine tells its owner. Each is called on the thread that caused it, with no lock held,
 * so it may call the engine. Any may be NULL. Their arguments are borrowed. */
typedef struct {
  void (*warn) (gpointer data, const GError *warning);
  void (*notice) (gpointer data, const GlassNotice *notice);
  /* The event's time is a stream time. */
  void (*touched) (gpointer data, const GlassEvent *event, gboolean is_live);
  /* All motion has ended. */
  void (*settled) (gpointer data, double stream_s);
  /* The picture will be out of date after this long, even if no new frame comes. */
  void (*outdated) (gpointer data, double delay_s);
} GlassListener;

/* Registers the engine's debug category, so that it can be listed before its first use. */
void glass_engine_init (void);

/* `listener` may be NULL, and is copied. */
GlassEngine *glass_engine_new (const GlassListener *listener, gpointer data);
void glass_engine_free (GlassEngine *engine);

/* Frames are planned and drawn between these. Stopping keeps the scene and what has been set, and
 * forgets fingers, motion and the commands that are waiting. */
void glass_engine_start (GlassEngine *engine);
void glass_engine_stop (GlassEngine *engine);
gboolean glass_engine_is_started (GlassEngine *engine);
/* Whether a frame has been planned since the start. */
gboolean glass_engine_is_flowing (GlassEngine *engine);

/* 1. Load a scene */

/* Reads `text`, or else the file at `path`, in place of the scene before. If it is wrong, that one
 * stays. Images are loaded only if the engine has been started. */
gboolean glass_engine_load_scene (GlassEngine *engine, const char *path, const char *text,
                                  GError **error);
/* The same for a scene that the caller has built, or for none. The engine takes a reference. */
void glass_engine_set_scene (GlassEngine *engine, GlassScene *scene);

/* 2. Submit edits */

/* Carries out edits of GLASS_SOURCE_PROPERTY, so that a frame has all of them or none. Their images
 * must be loaded. */
void glass_engine_submit (GlassEngine *engine, const GlassEdit *edits, guint n_edits);
/* Submits the edits for one property's GValue, after loading its images on this thread. */
gboolean glass_engine_set (GlassEngine *engine, const char *glass, GlassProperty property,
                           const GValue *value, GError **error);
/* Submits the edits and touches of commands: all of them, or none if one is wrong. `origin` and
 * `first_line` say where the text is from, for messages. */
gboolean glass_engine_apply (GlassEngine *engine, const char *text, gsize length,
                             const char *origin, guint first_line, GError **error);
/* Replaces the glass's control bindings. The engine takes its own references. */
void glass_engine_bind (GlassEngine *engine, const char *glass, const GlassBindings *bindings);
/* As glass_store_mark (), for `is-set`. A numbered glass with nothing set is not drawn. */
void glass_engine_mark (GlassEngine *engine, const char *glass, gboolean is_set);

/* Reading has no effect. These are the scene's record and the live edits, without any motion. The
 * caller clears `settings`, which may be NULL. Returns the properties that live edits have set. */
GlassPropertySet glass_engine_read (GlassEngine *engine, const char *glass,
                                    GlassSettings *settings);
/* Makes a name known, so that it can be set. FALSE if there are too many. Values that are set on a
 * name with no glass get a warning, unless it `was_glass`. */
gboolean glass_engine_mention (GlassEngine *engine, const char *glass, gboolean was_glass);
/* The names that have a place in the stack, from the bottom up. The second returns a copy, or NULL
 * past the last. */
guint glass_engine_count_names (GlassEngine *engine);
char *glass_engine_dup_name (GlassEngine *engine, guint index);
/* Adds the path of each image to a set of strings. */
void glass_engine_list_files (GlassEngine *engine, GHashTable *paths);

/* 3. Touch */

/* It lands on the last frame's glasses, in its px. Returns whether one took a touch. */
gboolean glass_engine_touch (GlassEngine *engine, GlassInput input);

/* 4. Plan a time */

/* The rate of most displays. Authored. */
#define GLASS_REDRAW_PERIOD_S (1 / 60.0)

typedef struct {
  GlassFrameParams frame; /* A scale of 0 is the scene's, or the default. */
  GlassFrameTime time;
  gboolean is_real_time; /* The frame is shown at once, so the live clock is the system's. */
  /* A glass to draw with its defaults until there has been a scene, a command or another glass. */
  const char *placeholder; /* May be NULL. */
  GlassRegions regions;    /* For `follow`. */
  gboolean shows_touches;
} GlassFrameRequest;

/* The poses of the frame, good until the next call. NULL, with `error`, only for a first frame. */
const GlassFrameState *glass_engine_plan (GlassEngine *engine, const GlassFrameRequest *request,
                                          GError **error);

/* After the last frame: warns of each glass that had nothing to follow. */
void glass_engine_end_stream (GlassEngine *engine);

/* One glass of the planned frame, or a named part of one, as it is drawn. */
typedef struct {
  const char *glass, *part; /* Good until the next plan. `part` is NULL for the glass itself. */
  GlassRect rect;
  float radius_px;
  double presence;
} GlassOutline;

/* Appends a GlassOutline for each, in stacking order. */
void glass_engine_list_outlines (GlassEngine *engine, GArray *outlines);
/* Appends a GlassRect for each glass that subtitles should keep out of. Returns whether there is a
 * menu or the like, which they should lie under. */
gboolean glass_engine_list_obstacles (GlassEngine *engine, GArray *rects);
/* Whether drawing would change the frame at all. */
gboolean glass_engine_shows_glass (GlassEngine *engine);

/* 5. Draw a frame */

typedef enum {
  GLASS_DRAW_CPU,
  GLASS_DRAW_GL,      /* The frames are in system memory. */
  GLASS_DRAW_TEXTURE, /* They are mapped with GST_MAP_GL, and are not the same. */
} GlassDrawing;

/* Compiles the shaders in a GstGLContext, in place of the last. NULL frees every GL object. */
gboolean glass_engine_use_gl (GlassEngine *engine, GstObject *context, GError **error);

/* Draws the planned frame. `input` is `output` itself, or a frame of the same caps. `n_threads` is
 * the most to use, or 0 for one per processor. If GL fails, the error is
 * GST_RESOURCE_ERROR_SETTINGS, and the frame can still be drawn on the CPU. */
gboolean glass_engine_draw (GlassEngine *engine, GlassDrawing drawing, GstVideoFrame *input,
                            GstVideoFrame *output, guint n_threads, GError **error);
/* After a seek: forgets the appearances that `adaptive` has chosen. */
void glass_engine_flush (GlassEngine *engine);
