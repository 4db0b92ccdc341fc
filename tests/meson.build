gst_check_dep = dependency('gstreamer-check-1.0', version: gst_version, required: get_option('tests'))
if not gst_check_dep.found()
  subdir_done()
endif

subdir('support')
subdir('check')
subdir('system')

if have_gl
  benchmark('gl', executable('bench-gl', 'bench/gl.c', dependencies: gl_deps),
    env: test_env, depends: plugin, timeout: 600)
endif
