check_deps = [support_dep, gst_base_dep]
foreach name : ['gstreamer-app-1.0', 'gstreamer-controller-1.0']
  check_deps += dependency(name, version: gst_version)
endforeach

# Only an API that GstGL itself was built without is skipped: a missing driver is a failure.
gl_backends = []
foreach backend, api : have_gl ? {'gl3': 'gl', 'gles3': 'gles2', 'gles2': 'gles2'} : {}
  if api in gst_gl_dep.get_variable('gl_apis').split()
    gl_backends += backend
  else
    test(backend, find_program('sh'), args: ['-c', 'echo This GstGL lacks @0@; exit 77'.format(api)])
  endif
endforeach

cpu_and_gl3 = 'gl3' in gl_backends ? ['cpu', 'gl3'] : ['cpu']

# The system's plugins stay out: they would be scanned in this process, and not all are clean.
tsan_env = {
  'GST_PLUGIN_SYSTEM_PATH': '',
  'GST_REGISTRY_FORK': 'no',
  'G_SLICE': 'always-malloc',
  'TSAN_OPTIONS': 'ignore_noninstrumented_modules=1:halt_on_error=1',
}

# A suite is one gst-check program, named after its first source file. It runs on every backend
# (see support/backend.h) unless it lists its own. A rerun is a suite in another environment.
suites = []
reruns = []
subdir('content')
subdir('model')
subdir('motion')
subdir('scene')
subdir('cpu')
subdir('elements')
subdir('filter')
subdir('gl')

programs = {}
foreach suite : suites
  name = import('fs').stem(suite['source'][0])
  program = executable(name, suite['source'],
    include_directories: element_includes,
    dependencies: [check_deps, suite.get('dependencies', [])])
  programs += {name: program}
  foreach backend : suite.get('backends', ['cpu'] + gl_backends)
    backend_env = test_env
    backend_env.set('GLASS_TEST_BACKEND', backend)
    test(backend == 'cpu' ? name : name + '-' + backend, program,
      env: backend_env, suite: backend, depends: plugin, timeout: 600,
      priority: backend == 'zink' ? 1 : 0) # It is the longest, so it starts first.
  endforeach
endforeach

foreach rerun : reruns
  rerun_env = test_env
  foreach variable, value : rerun['env']
    rerun_env.set(variable, value)
  endforeach
  test(rerun['name'], programs[rerun['of']], env: rerun_env, suite: rerun.get('suite', 'cpu'),
    depends: plugin, timeout: 600)
endforeach
