/* Takes each frame of one stream through the composer and a renderer, and chooses which. All of it
 * is the streaming thread's. What fails has posted its error. */
#pragma once

#include "compose/composer.h"
#include "filter/glpath.h"

typedef enum {
  GLASS_BACKEND_AUTO,
  GLASS_BACKEND_CPU,
  GLASS_BACKEND_GL,
} GlassBackend;

typedef struct GlassPainter GlassPainter;

/* `gl` is borrowed; it is opened when it is needed, and closed with the painter. Returns NULL if
 * GL is wanted and there is none. */
GlassPainter *glass_painter_new (GstElement *element, GlassGlPath *gl, GlassBackend wanted);
void glass_painter_free (GlassPainter *painter);

void glass_painter_set_caps (GlassPainter *painter, GstCaps *caps, const GstVideoInfo *info);
GlassBackend glass_painter_backend (const GlassPainter *painter);
void glass_painter_flush (GlassPainter *painter);

/* Gives `input` itself if that may be drawn on, or else a new buffer without its metadata. */
GstFlowReturn glass_painter_prepare (GlassPainter *painter, GstBuffer *input, GstBuffer **output);

/* Sets the moment's probe. */
gboolean glass_painter_paint (GlassPainter *painter, GlassMoment *moment, GstBuffer *input,
                              GstBuffer *output, guint n_threads);
