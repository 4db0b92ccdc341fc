/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/device.h"

#define CORNER_ATTRIBUTE 0

/* OpenGL's headers and OpenGL ES's each lack some of these. */
#define RGBA16F 0x881A
#define HALF_FLOAT 0x140B
#define HALF_FLOAT_OES 0x8D61

#define SOURCE_OF(name) GLSL_##name,
static const char *const fragment_sources[] = {GLASS_GL_PROGRAMS (SOURCE_OF)};

static gboolean
is_es (GstGLContext *context)
{
  return (gst_gl_context_get_gl_api (context) & GST_GL_API_GLES2) != 0;
}

static gboolean
is_es_2 (GstGLContext *context)
{
  return is_es (context) && !gst_gl_context_check_gl_version (context, GST_GL_API_GLES2, 3, 0);
}

static const char *
version_line (GstGLContext *context)
{
  if (is_es (context))
    return is_es_2 (context) ? "#version 100\n" : "#version 300 es\n";
  return gst_gl_context_check_gl_version (context, GST_GL_API_ANY, 3, 2) ? "#version 150\n"
                                                                         : "#version 120\n";
}

static GstGLSLStage *
new_stage (GstGLContext *context, guint type, const char *source)
{
  return gst_glsl_stage_new_with_strings (context, type, GST_GLSL_VERSION_NONE,
                                          GST_GLSL_PROFILE_NONE, 2,
                                          (const char *[]){version_line (context), source});
}

static gboolean
build_programs (GlassGlDevice *device, GError **error)
{
  GstGLContext *context = device->context;

  for (int i = 0; i < GLASS_GL_N_PROGRAMS; i++) {
    device->programs[i] = gst_gl_shader_new_with_stages (
        context, error, new_stage (context, GL_VERTEX_SHADER, GLSL_BOX),
        new_stage (context, GL_FRAGMENT_SHADER, fragment_sources[i]), NULL);
    if (!device->programs[i])
      return FALSE;
    gst_gl_shader_bind_attribute_location (device->programs[i], CORNER_ATTRIBUTE, "corner");
    if (!gst_gl_shader_link (device->programs[i], error))
      return FALSE;
  }
  return TRUE;
}

/* GstGL's table has only glDiscardFramebufferEXT, which is the older name for this. */
static gpointer
find_invalidate (GstGLContext *context)
{
  if (gst_gl_context_check_gl_version (context, GST_GL_API_GLES2, 3, 0) ||
      gst_gl_context_check_feature (context, "GL_ARB_invalidate_subdata"))
    return gst_gl_context_get_proc_address (context, "glInvalidateFramebuffer");
  return context->gl_vtable->DiscardFramebuffer;
}

/* Returns whether the framebuffer is then complete. */
static gboolean
attach (GlassGlDevice *device, guint framebuffer_target, guint texture_id)
{
  const GstGLFuncs *gl = device->gl;

  gl->FramebufferTexture2D (framebuffer_target, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_id, 0);
  return texture_id && gl->CheckFramebufferStatus (framebuffer_target) == GL_FRAMEBUFFER_COMPLETE;
}

static guint
type_of (const GlassGlTexture *texture)
{
  return texture->texels == GLASS_GL_DEEP_COLOUR ? GL_UNSIGNED_SHORT : GL_UNSIGNED_BYTE;
}

/* For the texture that is bound. */
static void
set_filter (const GstGLFuncs *gl, int filter)
{
  gl->TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
  gl->TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
  gl->TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  gl->TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static gboolean
allocate (GlassGlDevice *device, GlassGlTexture *texture)
{
  const GstGLFuncs *gl = device->gl;
  int format = texture->texels == GLASS_GL_DEEP_COLOUR ? GST_GL_RGBA16 : GST_GL_RGBA;
  guint type = type_of (texture);

  if (texture->texels == GLASS_GL_HALF_COLOUR) {
    format = is_es_2 (device->context) ? GST_GL_RGBA : RGBA16F;
    type = is_es_2 (device->context) ? HALF_FLOAT_OES : HALF_FLOAT;
  }
  if (MAX (texture->width, texture->height) > device->max_texture_px)
    return FALSE;
  gl->GenTextures (1, &texture->id);
  g_hash_table_add (device->textures, GUINT_TO_POINTER (texture->id));
  gl->BindTexture (GL_TEXTURE_2D, texture->id);
  set_filter (gl, texture->texels == GLASS_GL_NUMBERS ? GL_NEAREST : GL_LINEAR);
  gl->TexImage2D (GL_TEXTURE_2D, 0, format, texture->width, texture->height, 0, GL_RGBA, type,
                  NULL);
  device->target = 0;
  return attach (device, GL_FRAMEBUFFER, texture->id);
}

/* A driver may take a format for a texture and still not draw on it, as a Raspberry Pi's does. */
static gboolean
can_draw_on (GlassGlDevice *device, GlassGlTexels texels)
{
  GlassGlTexture texture = {0, 1, 1, texels};

  device->gl->BindFramebuffer (GL_FRAMEBUFFER, device->framebuffer);

  gboolean is_complete = allocate (device, &texture);

  glass_gl_texture_clear (device, &texture);
  device->gl->BindFramebuffer (GL_FRAMEBUFFER, 0);
  return is_complete;
}

static GlassGlTexels
find_finest_texels (GlassGlDevice *device)
{
  GstGLContext *context = device->context;

  if ((!is_es (context) || gst_gl_context_check_feature (context, "GL_EXT_texture_norm16")) &&
      can_draw_on (device, GLASS_GL_DEEP_COLOUR))
    return GLASS_GL_DEEP_COLOUR;
  if ((gst_gl_context_check_gl_version (context, GST_GL_API_ANY, 3, 0) ||
       gst_gl_context_check_feature (context, is_es (context) ? "GL_OES_texture_half_float_linear"
                                                              : "GL_ARB_half_float_pixel")) &&
      can_draw_on (device, GLASS_GL_HALF_COLOUR))
    return GLASS_GL_HALF_COLOUR;
  return GLASS_GL_COLOUR;
}

GlassGlDevice *
glass_gl_device_new (GstGLContext *context, GError **error)
{
  static const float corners[] = {0, 0, 1, 0, 0, 1, 1, 1};
  const GstGLFuncs *gl = context->gl_vtable;

  if (!gl->CreateProgram || !gl->GenFramebuffers) {
    g_set_error (error, GST_GL_CONTEXT_ERROR, GST_GL_CONTEXT_ERROR_OLD_LIBS,
                 "This OpenGL has no shaders or no framebuffer objects");
    return NULL;
  }

  GlassGlDevice *device = g_new (GlassGlDevice, 1);
  const char *name = (const char *) gl->GetString (GL_RENDERER);

  *device = (GlassGlDevice){
      .context = gst_object_ref (context),
      .gl = gl,
      .invalidate = find_invalidate (context),
      /* On a tile GPU a blit can be a pass of its own. On llvmpipe it is a memcpy (), while a draw
       * of the whole frame costs more than the glass. */
      .copies_by_blit = gl->BlitFramebuffer && name && g_str_has_prefix (name, "llvmpipe"),
      .textures = g_hash_table_new (NULL, NULL),
      .images = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, g_free),
  };
  gl->GetIntegerv (GL_MAX_TEXTURE_SIZE, &device->max_texture_px);
  gl->GenFramebuffers (1, &device->framebuffer);
  device->finest_texels = find_finest_texels (device);
  GST_INFO_OBJECT (context,
                   "Drawing on %s: textures of up to %d px, blurs in %d bits, copies by %s, %s",
                   GST_STR_NULL (name), device->max_texture_px,
                   device->finest_texels == GLASS_GL_DEEP_COLOUR ? 16 : 8,
                   device->copies_by_blit ? "blit" : "draw",
                   device->invalidate ? "targets invalidated" : "no way to invalidate a target");
  gl->GenFramebuffers (1, &device->read_framebuffer);
  if (gl->GenVertexArrays)
    gl->GenVertexArrays (1, &device->vertex_array);
  gl->GenBuffers (1, &device->corners);
  gl->BindBuffer (GL_ARRAY_BUFFER, device->corners);
  gl->BufferData (GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
  gl->BindBuffer (GL_ARRAY_BUFFER, 0);
  if (!build_programs (device, error))
    g_clear_pointer (&device, glass_gl_device_free);
  return device;
}

void
glass_gl_device_free (GlassGlDevice *device)
{
  GHashTableIter iter;

  g_hash_table_iter_init (&iter, device->textures);
  for (gpointer id; g_hash_table_iter_next (&iter, &id, NULL);)
    device->gl->DeleteTextures (1, &(guint){GPOINTER_TO_UINT (id)});
  g_hash_table_unref (device->textures);
  g_hash_table_unref (device->images);
  for (int i = 0; i < GLASS_GL_N_PROGRAMS; i++)
    gst_clear_object (&device->programs[i]);
  if (device->vertex_array)
    device->gl->DeleteVertexArrays (1, &device->vertex_array);
  device->gl->DeleteBuffers (1, &device->corners);
  device->gl->DeleteFramebuffers (1, &device->framebuffer);
  device->gl->DeleteFramebuffers (1, &device->read_framebuffer);
  gst_object_unref (device->context);
  g_free (device);
}

void
glass_gl_begin (GlassGlDevice *device)
{
  const GstGLFuncs *gl = device->gl;

  /* GstGL 1.28 leaves the row length of its last download behind. ES 2 has none. */
  if (!is_es_2 (device->context)) {
    gl->PixelStorei (GL_PACK_ROW_LENGTH, 0);
    gl->PixelStorei (GL_UNPACK_ROW_LENGTH, 0);
  }
  gl->GetIntegerv (GL_VIEWPORT, device->outer_viewport);
  gl->BindFramebuffer (GL_FRAMEBUFFER, device->framebuffer);
  if (device->vertex_array)
    gl->BindVertexArray (device->vertex_array);
  gl->BindBuffer (GL_ARRAY_BUFFER, device->corners);
  gl->VertexAttribPointer (CORNER_ATTRIBUTE, 2, GL_FLOAT, GL_FALSE, 0, NULL);
  gl->EnableVertexAttribArray (CORNER_ATTRIBUTE);
  gl->Disable (GL_BLEND);
  gl->Enable (GL_SCISSOR_TEST);
}

static void
unbind_textures (GlassGlDevice *device)
{
  while (device->n_bound > 0) {
    device->gl->ActiveTexture (GL_TEXTURE0 + --device->n_bound);
    device->gl->BindTexture (GL_TEXTURE_2D, 0);
  }
}

gboolean
glass_gl_end (GlassGlDevice *device, GError **error)
{
  const GstGLFuncs *gl = device->gl;
  const int *viewport = device->outer_viewport;

  unbind_textures (device);
  gl->BindTexture (GL_TEXTURE_2D, 0);
  gst_gl_context_clear_shader (device->context);
  gl->DisableVertexAttribArray (CORNER_ATTRIBUTE);
  gl->BindBuffer (GL_ARRAY_BUFFER, 0);
  if (device->vertex_array)
    gl->BindVertexArray (0);
  gl->Disable (GL_SCISSOR_TEST);
  attach (device, GL_FRAMEBUFFER, 0);
  gl->BindFramebuffer (GL_FRAMEBUFFER, 0);
  gl->Viewport (viewport[0], viewport[1], viewport[2], viewport[3]);

  if (!device->error)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&device->error));
  return FALSE;
}

void
glass_gl_texture_resize (GlassGlDevice *device, GlassGlTexture *texture, int width, int height,
                         GlassGlTexels texels)
{
  if (device->error ||
      (texture->width == width && texture->height == height && texture->texels == texels))
    return;
  glass_gl_texture_clear (device, texture);
  *texture = (GlassGlTexture){0, width, height, texels};
  GST_DEBUG_OBJECT (device->context, "Making a texture of %dx%d px", width, height);
  if (allocate (device, texture))
    return;
  glass_gl_texture_clear (device, texture);
  g_set_error (&device->error, GST_GL_CONTEXT_ERROR, GST_GL_CONTEXT_ERROR_RESOURCE_UNAVAILABLE,
               "OpenGL cannot make a texture of %dx%d px (its limit is %d px a side)", width,
               height, device->max_texture_px);
}

void
glass_gl_texture_match (GlassGlDevice *device, GlassGlTexture *texture, const GlassGlTexture *model)
{
  glass_gl_texture_resize (device, texture, model->width, model->height, model->texels);
}

void
glass_gl_texture_clear (GlassGlDevice *device, GlassGlTexture *texture)
{
  if (g_hash_table_remove (device->textures, GUINT_TO_POINTER (texture->id)))
    device->gl->DeleteTextures (1, &texture->id);
  *texture = (GlassGlTexture){0};
}

GlassGlTexture
glass_gl_texture_borrow (GlassGlDevice *device, const GstVideoFrame *frame, int plane)
{
  GstGLMemory *memory = (GstGLMemory *) frame->map[plane].memory;
  gboolean v_in_alpha = plane > 0 && memory->tex_format == GST_GL_LUMINANCE_ALPHA;
  /* On GLES 2, GstGL widens a texture to its stride. It reports the same of one that it wrapped. */
  int width = memory->texture_wrapped ? GST_VIDEO_INFO_COMP_WIDTH (&memory->info, memory->plane)
                                      : gst_gl_memory_get_texture_width (memory);

  /* A wrapped texture has whatever its maker left, and GL's default samples as black. */
  device->gl->BindTexture (GL_TEXTURE_2D, memory->tex_id);
  set_filter (device->gl, GL_LINEAR);
  return (GlassGlTexture){memory->tex_id, width, gst_gl_memory_get_texture_height (memory),
                          v_in_alpha ? GLASS_GL_V_IN_ALPHA : GLASS_GL_COLOUR};
}

void
glass_gl_upload (GlassGlDevice *device, const GlassGlTexture *texture, GlassBox box,
                 const void *texels)
{
  if (device->error)
    return;
  device->gl->BindTexture (GL_TEXTURE_2D, texture->id);
  device->gl->TexSubImage2D (GL_TEXTURE_2D, 0, box.x0, box.y0, box.x1 - box.x0, box.y1 - box.y0,
                             GL_RGBA, type_of (texture), texels);
}

void
glass_gl_download (GlassGlDevice *device, const GlassGlTexture *texture, GlassBox box, void *texels)
{
  if (device->error)
    return;
  device->target = 0;
  attach (device, GL_FRAMEBUFFER, texture->id);
  device->gl->ReadPixels (box.x0, box.y0, box.x1 - box.x0, box.y1 - box.y0, GL_RGBA,
                          type_of (texture), texels);
}

void
glass_gl_begin_pass (GlassGlDevice *device, const GlassGlTexture *target, GlassBox area,
                     GlassGlLoad load)
{
  if (device->error || glass_box_is_empty (area))
    return;
  if (!attach (device, GL_FRAMEBUFFER, target->id)) {
    g_set_error (&device->error, GST_GL_CONTEXT_ERROR, GST_GL_CONTEXT_ERROR_FAILED,
                 "OpenGL cannot render to a texture of %dx%d px", target->width, target->height);
    return;
  }
  GST_TRACE_OBJECT (device->context, "Pass on %dx%d px of a texture of %dx%d", area.x1 - area.x0,
                    area.y1 - area.y0, target->width, target->height);
  device->target = target->id;
  device->gl->Scissor (area.x0, area.y0, area.x1 - area.x0, area.y1 - area.y0);
  if (load == GLASS_GL_DISCARD && device->invalidate)
    device->invalidate (GL_FRAMEBUFFER, 1, &(GLenum){GL_COLOR_ATTACHMENT0});
}

/* Fails if `from` is not renderable, since a blit reads from a framebuffer. */
static gboolean
blit (GlassGlDevice *device, const GlassGlTexture *from, GlassBox box)
{
  const GstGLFuncs *gl = device->gl;

  gl->BindFramebuffer (GL_READ_FRAMEBUFFER, device->read_framebuffer);

  gboolean is_readable = attach (device, GL_READ_FRAMEBUFFER, from->id);

  if (is_readable)
    gl->BlitFramebuffer (box.x0, box.y0, box.x1, box.y1, box.x0, box.y0, box.x1, box.y1,
                         GL_COLOR_BUFFER_BIT, GL_NEAREST);
  attach (device, GL_READ_FRAMEBUFFER, 0);
  gl->BindFramebuffer (GL_READ_FRAMEBUFFER, device->framebuffer);
  return is_readable;
}

void
glass_gl_copy (GlassGlDevice *device, const GlassGlTexture *from, const GlassGlTexture *to,
               GlassBox box)
{
  gboolean v_in_alpha = from->texels == GLASS_GL_V_IN_ALPHA;

  if (device->error || (device->copies_by_blit && !v_in_alpha && blit (device, from, box)))
    return;
  gst_gl_shader_set_uniform_1i (glass_gl_use (device, GLASS_GL_COPY), "v_in_alpha", v_in_alpha);
  glass_gl_bind_view (device, "source", glass_gl_whole (from));
  glass_gl_draw (device, glass_gl_whole (to), box);
}

void
glass_gl_begin_copy (GlassGlDevice *device, const GlassGlTexture *from, const GlassGlTexture *to,
                     GlassBox box)
{
  glass_gl_begin_pass (device, to, box, GLASS_GL_DISCARD);
  glass_gl_copy (device, from, to, box);
}

GstGLShader *
glass_gl_use (GlassGlDevice *device, GlassGlProgram program)
{
  unbind_textures (device);
  device->program = device->programs[program];
  gst_gl_shader_use (device->program);
  return device->program;
}

void
glass_gl_bind (GlassGlDevice *device, const char *sampler, const GlassGlTexture *texture)
{
  device->gl->ActiveTexture (GL_TEXTURE0 + device->n_bound);
  device->gl->BindTexture (GL_TEXTURE_2D, texture->id);
  gst_gl_shader_set_uniform_1i (device->program, sampler, device->n_bound++);
}

void
glass_gl_set_view (GlassGlDevice *device, const char *name, GlassGlView view)
{
  float width = view.texture->width, height = view.texture->height;
  GlassBox texels = glass_gl_view_texels (view, view.box);
  char uniform[32];

  g_snprintf (uniform, sizeof uniform, "%s_map", name);
  gst_gl_shader_set_uniform_4f (device->program, uniform, 1 / (width * view.step_x),
                                1 / (height * view.step_y), (view.x - view.box.x0) / width,
                                (view.y - view.box.y0) / height);
  g_snprintf (uniform, sizeof uniform, "%s_bounds", name);
  gst_gl_shader_set_uniform_4f (device->program, uniform, (texels.x0 + 0.5f) / width,
                                (texels.y0 + 0.5f) / height, (texels.x1 - 0.5f) / width,
                                (texels.y1 - 0.5f) / height);
}

void
glass_gl_bind_view (GlassGlDevice *device, const char *name, GlassGlView view)
{
  glass_gl_bind (device, name, view.texture);
  glass_gl_set_view (device, name, view);
}

void
glass_gl_draw (GlassGlDevice *device, GlassGlView target, GlassBox box)
{
  GlassBox texels = glass_gl_view_texels (target, box);

  if (device->error || glass_box_is_empty (box))
    return;
  g_assert (target.texture->id == device->target);
  device->gl->Viewport (texels.x0, texels.y0, box.x1 - box.x0, box.y1 - box.y0);
  gst_gl_shader_set_uniform_4f (device->program, "box", box.x0, box.y0, box.x1, box.y1);
  device->gl->DrawArrays (GL_TRIANGLE_STRIP, 0, 4);
}

void
glass_gl_draw_around (GlassGlDevice *device, GlassGlView target, GlassBox box, GlassBox hole)
{
  if (glass_box_is_empty (hole)) {
    glass_gl_draw (device, target, box);
    return;
  }
  glass_gl_draw (device, target, (GlassBox){box.x0, box.y0, box.x1, hole.y0});
  glass_gl_draw (device, target, (GlassBox){box.x0, hole.y0, hole.x0, hole.y1});
  glass_gl_draw (device, target, (GlassBox){hole.x1, hole.y0, box.x1, hole.y1});
  glass_gl_draw (device, target, (GlassBox){box.x0, hole.y1, box.x1, box.y1});
}
