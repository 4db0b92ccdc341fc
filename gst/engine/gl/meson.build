gst_gl_dep = dependency('gstreamer-gl-1.0', version: gst_version, required: get_option('gl'))
gl_headers_dep = dependency('gstreamer-gl-prototypes-1.0', required: get_option('gl'))
have_gl = gst_gl_dep.found() and gl_headers_dep.found()
config.set('HAVE_GL', have_gl)
if not have_gl
  subdir_done()
endif

# GL is called through the context's table of functions, so only its headers are needed.
gl_deps = [core_dep, gst_video_dep, gst_gl_dep,
  gl_headers_dep.partial_dependency(compile_args: true, includes: true)]
gl_dep = declare_dependency(
  link_with: static_library('glassgl',
    files('atlas.c', 'blur.c', 'colour.c', 'device.c', 'face.c', 'fields.c', 'images.c',
      'layers.c', 'levels.c', 'outline.c', 'pane.c', 'planes.c', 'probe.c', 'regions.c', 'renderer.c', 'samples.c',
      'selftest.c', 'tables.c', 'transfer.c', 'zones.c'),
    dependencies: gl_deps,
    gnu_symbol_visibility: 'hidden',
  ),
  dependencies: gl_deps,
)
