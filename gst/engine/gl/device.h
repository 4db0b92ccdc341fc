/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The few things that the renderer asks of GL, the same on OpenGL and OpenGL ES. Everything in
 * gst/engine/gl runs on the context's thread. */
#pragma once

#include <gst/gl/gl.h>
#include <gst/gl/gstglfuncs.h>

#include "model/geometry.h"
#include "shaders/glsl.h"

GST_DEBUG_CATEGORY_EXTERN (glass_gl_debug);
#define GST_CAT_DEFAULT glass_gl_debug

/* shaders/meson.build lists them, and says what each is made of. */
typedef enum {
#define ID_OF(name) GLASS_GL_##name,
  GLASS_GL_PROGRAMS (ID_OF)
#undef ID_OF
  GLASS_GL_N_PROGRAMS
} GlassGlProgram;

typedef enum {
  GLASS_GL_COLOUR,      /* RGBA, 8 bits each, read bilinearly. */
  GLASS_GL_DEEP_COLOUR, /* 16 bits each; only where those are the device's `finest_texels`. */
  GLASS_GL_HALF_COLOUR, /* Half floats; likewise. */
  GLASS_GL_NUMBERS,     /* Four bytes of data, never interpolated. */
  GLASS_GL_V_IN_ALPHA, /* A borrowed chroma plane that is luminance and alpha, not red and green. */
} GlassGlTexels;

/* Row 0 is the top. All zeros is a texture that has not been made yet. */
typedef struct {
  guint id;
  int width, height;
  GlassGlTexels texels;
} GlassGlTexture;

/* Part of a picture, and where a texture holds it. A cell is one texel. */
typedef struct {
  const GlassGlTexture *texture;
  GlassBox box;       /* In cells, counted from the frame's corner. */
  int step_x, step_y; /* Pixels to a cell. */
  int x, y;           /* The texel that holds the box's first cell. */
} GlassGlView;

/* What a render pass does with the contents that it finds in its target. */
typedef enum {
  GLASS_GL_KEEP,
  GLASS_GL_DISCARD, /* All of the texture becomes undefined, so a tile GPU need not load it. */
} GlassGlLoad;

typedef struct {
  GstGLContext *context;
  const GstGLFuncs *gl;
  void (GSTGLAPI *invalidate) (GLenum, GLsizei, const GLenum *); /* NULL if GL has none. */
  GlassGlTexels finest_texels; /* The deepest that it can draw on. */
  GlassGlTexels blur_texels;   /* For the plan that is being drawn. */
  gboolean copies_by_blit;
  int max_texture_px;
  GstGLShader *programs[GLASS_GL_N_PROGRAMS];
  GstGLShader *program; /* The one in use. */
  int n_bound;          /* Textures that it reads. */
  guint target;         /* The texture of the render pass. */
  guint framebuffer, read_framebuffer, corners, vertex_array;
  GHashTable *textures;  /* The ids of those that it has made and not deleted. */
  GHashTable *images;    /* The cache of gl/images.h. */
  GlassGlTexture tables; /* See gl/tables.h. */
  int outer_viewport[4];
  GError *error; /* The first failure since glass_gl_begin (); nothing is drawn after it. */
} GlassGlDevice;

/* Compiles every program. Fails where the context cannot compile them. */
GlassGlDevice *glass_gl_device_new (GstGLContext *context, GError **error);
/* Deletes every texture that it has made, so their holders need not. */
void glass_gl_device_free (GlassGlDevice *device);

/* All drawing and reading goes between these two, which leave the state as GstGL expects it. */
void glass_gl_begin (GlassGlDevice *device);
gboolean glass_gl_end (GlassGlDevice *device, GError **error);

/* Makes the texture exactly this size, unless it is already. Its contents are then undefined. */
void glass_gl_texture_resize (GlassGlDevice *device, GlassGlTexture *texture, int width, int height,
                              GlassGlTexels texels);
/* The same, with the size and the texels of `model`. */
void glass_gl_texture_match (GlassGlDevice *device, GlassGlTexture *texture,
                             const GlassGlTexture *model);
void glass_gl_texture_clear (GlassGlDevice *device, GlassGlTexture *texture);
/* Describes a plane of a frame that is mapped with GST_MAP_GL, and makes it read bilinearly. */
GlassGlTexture glass_gl_texture_borrow (GlassGlDevice *device, const GstVideoFrame *frame,
                                        int plane);

/* `texels` are those of `box`, without padding. */
void glass_gl_upload (GlassGlDevice *device, const GlassGlTexture *texture, GlassBox box,
                      const void *texels);
void glass_gl_download (GlassGlDevice *device, const GlassGlTexture *texture, GlassBox box,
                        void *texels);

/* Begins a render pass, which lasts until the next one. Every draw of it is on `target`, and within
 * `area`, in texels. Making a texture or downloading one ends it too. */
void glass_gl_begin_pass (GlassGlDevice *device, const GlassGlTexture *target, GlassBox area,
                          GlassGlLoad load);
/* Copies texels to the same place in the pass's target. `from` need not be renderable. */
void glass_gl_copy (GlassGlDevice *device, const GlassGlTexture *from, const GlassGlTexture *to,
                    GlassBox box);
/* Begins a pass that discards `to`, and copies `box` to it. */
void glass_gl_begin_copy (GlassGlDevice *device, const GlassGlTexture *from,
                          const GlassGlTexture *to, GlassBox box);

/* Returns the program, for its uniforms to be set. */
GstGLShader *glass_gl_use (GlassGlDevice *device, GlassGlProgram program);
void glass_gl_bind (GlassGlDevice *device, const char *sampler, const GlassGlTexture *texture);
/* Sets two vec4. NAME_map is the scale and offset that take a point in px to its texture
 * coordinate, and NAME_bounds has the coordinates of the view's first and last cell. */
void glass_gl_set_view (GlassGlDevice *device, const char *name, GlassGlView view);
/* Does both: the sampler has that name. */
void glass_gl_bind_view (GlassGlDevice *device, const char *name, GlassGlView view);
/* Runs the program over the cells of `box`, in a pass on the view's texture. */
void glass_gl_draw (GlassGlDevice *device, GlassGlView target, GlassBox box);
/* The same, leaving out `hole`, which is empty or within `box`. */
void glass_gl_draw_around (GlassGlDevice *device, GlassGlView target, GlassBox box, GlassBox hole);

/* Rounds to the precision of bilinear weights on most GPUs. A tap then has an exact coordinate, and
 * so gives the same result anywhere in an atlas. */
static inline float
glass_gl_subtexel (float fraction)
{
  return rintf (fraction * 256) / 256;
}

/* The texels that hold some cells of a view. */
static inline GlassBox
glass_gl_view_texels (GlassGlView view, GlassBox cells)
{
  int x = view.x - view.box.x0, y = view.y - view.box.y0;

  return (GlassBox){cells.x0 + x, cells.y0 + y, cells.x1 + x, cells.y1 + y};
}

static inline GlassGlView
glass_gl_whole (const GlassGlTexture *texture)
{
  return (GlassGlView){texture, {0, 0, texture->width, texture->height}, 1, 1};
}
