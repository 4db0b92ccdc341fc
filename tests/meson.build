gst_check_dep = dependency('gstreamer-check-1.0', version: gst_version, required: get_option('tests'))
if not gst_check_dep.found()
  subdir_done()
endif

subdir('support')
subdir('fidelity')
subdir('check')
subdir('system')
subdir('bench')

benchmark('scene', executable('bench-scene', 'bench/scene.c', dependencies: support_dep),
  env: test_env, depends: plugin)

# It is always compiled, so that it keeps up with the code.
fuzz_target = static_library('glassfuzz', 'fuzz/scene.c', dependencies: engine_dep)
if get_option('fuzz')
  executable('fuzz-scene', link_whole: fuzz_target, dependencies: engine_dep,
    link_args: '-fsanitize=fuzzer')
endif

if have_gl
  benchmark('gl', executable('bench-gl', 'bench/gl.c', dependencies: [gl_deps, core_dep]),
    env: test_env, depends: plugin, timeout: 600)
endif
