gst_controller_dep = dependency('gstreamer-controller-1.0', version: gst_version)

# One gst-check program for each file, with any further dependencies.
suites = {
  'compare': dependency('gstreamer-app-1.0', version: gst_version),
  'endurance': [],
  'gestures': gst_controller_dep,
  'oracle': [],
  'scenefile': [],
  'showcase': [],
  'testsrc': [],
  'timing': gst_controller_dep,
  'traces': gst_controller_dep,
}
if have_gl
  suites += {'glparity': []}
endif

# A suite runs on every backend (see support/backend.h), unless it is named here.
gl_backends = have_gl ? ['gl3', 'gles3', 'gles2'] : []
backends_of = {
  'compare': ['cpu'],
  'endurance': ['cpu'],
  'glparity': gl_backends,
  'oracle': ['cpu'],
  'scenefile': ['cpu'],
  'showcase': ['cpu'],
  'testsrc': ['cpu'],
  'timing': have_gl ? ['cpu', 'gl3'] : ['cpu'],
  'traces': ['cpu'],
}

foreach name, dependencies : suites
  program = executable(name, name + '.c', dependencies: [support_dep, dependencies])
  foreach backend : backends_of.get(name, ['cpu'] + gl_backends)
    backend_env = test_env
    backend_env.set('GLASS_TEST_BACKEND', backend)
    test(backend == 'cpu' ? name : name + '-' + backend, program,
      env: backend_env, suite: backend, depends: plugin, timeout: 600)
  endforeach
endforeach
