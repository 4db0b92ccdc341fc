gst_controller_dep = dependency('gstreamer-controller-1.0', version: gst_version)

# One gst-check program for each file, with any further dependencies.
suites = {
  'compare': dependency('gstreamer-app-1.0', version: gst_version),
  'endurance': declare_dependency(sources: files('../support/locks.c')),
  'extremes': [],
  'formats': [],
  'gestures': gst_controller_dep,
  'interface': [],
  'kernels': cpu_dep,
  'lenses': [],
  'looks': [],
  'material': survey_dep,
  'oracle': [],
  'pipelines': [gst_base_dep, gst_controller_dep],
  'scenefile': [],
  'showcase': [],
  'testsrc': [],
  'timing': gst_controller_dep,
  'traces': gst_controller_dep,
}
if have_gl
  suites += {'glcontext': [], 'glparity': [], 'glpipelines': []}
endif
if pango_dep.found()
  suites += {'labels': []}
endif
if pixbuf_dep.found()
  suites += {'images': pixbuf_dep}
endif

# Only an API that GstGL itself was built without is skipped: a missing driver is a failure.
gl_backends = []
foreach backend, api : have_gl ? {'gl3': 'gl', 'gles3': 'gles2', 'gles2': 'gles2'} : {}
  if api in gst_gl_dep.get_variable('gl_apis').split()
    gl_backends += backend
  else
    test(backend, find_program('sh'), args: ['-c', 'echo This GstGL lacks @0@; exit 77'.format(api)])
  endif
endforeach

# A suite runs on every backend (see support/backend.h), unless it is named here.
backends_of = {
  'compare': ['cpu'],
  'endurance': ['cpu'],
  'glcontext': gl_backends,
  'glparity': gl_backends,
  'glpipelines': gl_backends,
  'interface': ['cpu'],
  'kernels': ['cpu'],
  'oracle': ['cpu'],
  'pipelines': ['cpu'],
  'scenefile': ['cpu'],
  'showcase': ['cpu'],
  'testsrc': ['cpu'],
  'timing': 'gl3' in gl_backends ? ['cpu', 'gl3'] : ['cpu'],
  'traces': ['cpu'],
}

programs = {}
foreach name, dependencies : suites
  program = executable(name, name + '.c', dependencies: [support_dep, dependencies])
  programs += {name: program}
  foreach backend : backends_of.get(name, ['cpu'] + gl_backends)
    backend_env = test_env
    backend_env.set('GLASS_TEST_BACKEND', backend)
    test(backend == 'cpu' ? name : name + '-' + backend, program,
      env: backend_env, suite: backend, depends: plugin, timeout: 600)
  endforeach
endforeach

# ORC's backup C must give the bits of the code that ORC generates.
backup_env = test_env
backup_env.set('ORC_CODE', 'backup')
backup_env.set('GST_CHECKS', 'fast_kernels_*,every_kernel_set_*')
foreach name : ['kernels', 'oracle']
  test(name + '-orc-backup', programs[name], env: backup_env, suite: 'cpu', depends: plugin,
    timeout: 600)
endforeach

# The system's plugins stay out: they would be scanned in this process, and not all are clean.
if get_option('b_sanitize') == 'thread'
  threads_env = test_env
  threads_env.set('GST_PLUGIN_SYSTEM_PATH', '')
  threads_env.set('GST_REGISTRY_FORK', 'no')
  threads_env.set('G_SLICE', 'always-malloc')
  threads_env.set('TSAN_OPTIONS', 'ignore_noninstrumented_modules=1:halt_on_error=1')
  threads_env.set('GST_CHECKS', 'no_frame_shows_half_*')
  test('threads', programs['endurance'], env: threads_env, depends: plugin, timeout: 600)
endif

if have_gl
  # Without Xvfb this fails; it is not skipped.
  test('glwindow', find_program('env'),
    args: ['GST_GL_WINDOW=x11', 'xvfb-run', '--auto-servernum', '--server-args=-screen 0 640x480x24',
      executable('glwindow', 'glwindow.c', dependencies: support_dep)],
    env: test_env, depends: plugin, timeout: 600)
endif
