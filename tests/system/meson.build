# The project from the outside: commands, installation and the manual. Each file is one test.
python = import('python').find_installation(modules: ['pytest'], required: get_option('tests'))
if not python.found() or not build_examples
  subdir_done()
endif

system_env = test_env
system_env.set('MALLOC_PERTURB_', '0') # It would only slow down compilers and codecs.

listing = run_command('find', meson.current_source_dir(), '-name', 'test_*.py', check: true)
foreach path : listing.stdout().strip().split('\n')
  name = import('fs').stem(path).substring(5)
  if name in ['comparing', 'fit', 'recordings', 'released_compare', 'screens'] and is_disabler(glass_compare)
    continue
  endif
  if name in ['demo', 'render', 'render_options'] and is_disabler(glass_render)
    continue
  endif
  test(name, python,
    args: ['-B', '-m', 'pytest', '-q', '-rfEs', '-p', 'no:cacheprovider', path],
    workdir: meson.project_build_root(),
    env: system_env,
    suite: 'system',
    priority: name == 'examples' ? 2 : 1, # They are the longest, so they start first.
    is_parallel: name != 'examples', # Its players hide their controls by the clock.
    timeout: 1200,
  )
endforeach
