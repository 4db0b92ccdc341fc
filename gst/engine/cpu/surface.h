/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A frame, or one field of it, as separate channels: all that the renderer knows of formats. */
#pragma once

#include <gst/video/video.h>

#include "cpu/kernels.h"

typedef struct {
  guint8 *data; /* The unit that holds the first sample. */
  gssize stride;
  int plane;
  GlassPacking packing;
  int width, height;
  int x_sub, y_sub; /* 1 where a sample stands for two pixels. */
  gboolean x_cosited, y_cosited;
} GlassChannel;

struct GlassSurface {
  int width, height;
  GlassGrid grid;
  int n_channels;
  GlassChannel channels[3]; /* R, G and B; Y, U and V; or grey. Never alpha. */
  /* The channels in order, grouped by the unit that they share. */
  int n_units;
  GlassUnit units[3];
  GlassDecoding decoding;
  GlassEncoding encoding;
  gboolean needs_encoding;     /* FALSE where an R'G'B' overlay is in the frame's coding already. */
  const GlassColourSpace *hdr; /* NULL unless it is HDR video. */
};

/* 2 for an interlaced frame, else 1. */
int glass_surface_count_fields (const GstVideoFrame *frame);

void glass_surface_init (GlassSurface *surface, const GstVideoFrame *frame, const GlassPlan *plan);
void glass_surface_init_image (GlassSurface *surface, const GlassImage *image,
                               const GlassPlan *plan);
/* Narrows a whole frame to every `n_fields`th row, from row `field`. */
void glass_surface_take_field (GlassSurface *surface, int field, int n_fields);

/* In place, from samples to levels. */
static inline void
glass_surface_decode (const GlassSurface *surface, const GlassKernels *kernels,
                      guint16 *const rows[3], int n)
{
  kernels->decode (rows,
                   &(GlassBlurRows){{{rows[0], rows[0]}, {rows[1], rows[1]}, {rows[2], rows[2]}}},
                   &surface->decoding, n);
}

/* From a box of the whole frame to the surface's own rows. */
GlassBox glass_surface_field_box (const GlassSurface *surface, GlassBox box);

static inline GlassBox
glass_surface_box (const GlassSurface *surface)
{
  return (GlassBox){0, 0, surface->width, surface->height};
}

/* The samples that the pixels of `box` lie on. */
static inline GlassBox
glass_channel_box (const GlassChannel *channel, GlassBox box)
{
  return (GlassBox){box.x0 >> channel->x_sub, box.y0 >> channel->y_sub,
                    (box.x1 + channel->x_sub) >> channel->x_sub,
                    MIN ((box.y1 + channel->y_sub) >> channel->y_sub, channel->height)};
}

static inline guint8 *
glass_channel_at (const GlassChannel *channel, int x, int y)
{
  return channel->data + y * channel->stride + (gssize) x * channel->packing.unit_bytes;
}
