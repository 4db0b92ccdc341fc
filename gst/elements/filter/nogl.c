/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* glpath.h for a plugin that is built without GL: it has no textures, and never opens. */
#include "filter/glpath.h"

gboolean
glass_gl_path_open (GlassGlPath *path, GError **error)
{
  g_set_error (error, GST_CORE_ERROR, GST_CORE_ERROR_DISABLED,
               "The plugin was built without OpenGL");
  return FALSE;
}

/* clang-format off */
void glass_gl_append_caps (GstCaps *caps) {}
gboolean glass_gl_caps_are_textures (const GstCaps *caps) { return FALSE; }
gboolean glass_gl_buffer_is_texture (GstBuffer *buffer, const GstVideoInfo *info) { return FALSE; }
gboolean glass_gl_meta_is_stale (const GstMeta *meta) { return FALSE; }
void glass_gl_path_propose (GlassGlPath *path, GstQuery *allocation) {}
void glass_gl_path_set_context (GlassGlPath *path, GstContext *context) {}
gboolean glass_gl_path_answer (GlassGlPath *path, GstQuery *context_query) { return FALSE; }
void glass_gl_path_close (GlassGlPath *path) {}
void glass_gl_path_forget_display (GlassGlPath *path) {}

GstBufferPool *glass_gl_pool_new (GstObject *context) { g_assert_not_reached (); }
gboolean glass_gl_pool_suits (GstBufferPool *pool, GstObject *context) { g_assert_not_reached (); }
void glass_gl_configure_pool (GstStructure *config) { g_assert_not_reached (); }
GstObject *glass_gl_path_context_for (GlassGlPath *path,
                                      GstBuffer *input) { g_assert_not_reached (); }
gboolean glass_gl_path_begin (GlassGlPath *path, GstBuffer *input,
                              GError **error) { g_assert_not_reached (); }
void glass_gl_path_end (GlassGlPath *path, GstBuffer *output) { g_assert_not_reached (); }
/* clang-format on */
