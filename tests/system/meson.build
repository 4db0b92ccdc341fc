# The project from the outside: commands, installation and the manual. Each file is one test.
python = import('python').find_installation(modules: ['pytest'], required: get_option('tests'))
if not python.found() or not build_examples
  subdir_done()
endif

system_env = test_env
system_env.set('MALLOC_PERTURB_', '0') # It would only slow down compilers and codecs.

names = ['architecture', 'demo', 'examples', 'install', 'manual']
if not is_disabler(glass_compare)
  names += ['comparing', 'fit']
endif

foreach name : names
  test(name, python,
    args: ['-B', '-m', 'pytest', '-q', '-rfEs', '-p', 'no:cacheprovider', files(f'test_@name@.py')],
    workdir: meson.project_build_root(),
    env: system_env,
    suite: 'system',
    priority: 1, # They are the longest, so they start first.
    timeout: 1200,
  )
endforeach
