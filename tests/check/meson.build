# One gst-check program for each file, with any further dependencies.
suites = {
  'compare': dependency('gstreamer-app-1.0', version: gst_version),
  'oracle': [],
  'testsrc': [],
}
if have_gl
  suites += {'glparity': []}
endif

# A suite runs on every backend (see support/backend.h), unless it is named here.
gl_backends = have_gl ? ['gl3', 'gles3', 'gles2'] : []
backends_of = {
  'compare': ['cpu'],
  'glparity': gl_backends,
  'oracle': ['cpu'],
  'testsrc': ['cpu'],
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
