# The project from the outside: commands, installation and the manual. Each file is one test.
python = import('python').find_installation(modules: ['pytest'], required: get_option('tests'))
if not python.found()
  subdir_done()
endif

system_env = test_env
system_env.set('MALLOC_PERTURB_', '0') # It would only slow down compilers and codecs.

if has_asan
  system_env.set('GLASS_ASAN_RUNTIME',
    run_command(cc, '-print-file-name=libasan.so', check: true).stdout().strip())
endif

shared_module('nox264', 'nox264.c', dependencies: cc.find_library('dl', required: false),
  override_options: 'b_sanitize=none')

listing = run_command('find', meson.current_source_dir(), '-name', 'test_*.py', check: true)
foreach path : listing.stdout().strip().split('\n')
  name = import('fs').stem(path).substring(5)
  of_compare = name in ['comparing', 'fit', 'moves', 'recordings', 'released_compare', 'screens']
  of_render = name in ['demo', 'released_render'] or name.startswith('render')
  if (of_compare and is_disabler(glass_compare) or of_render and is_disabler(glass_render)
      or not (of_compare or of_render or build_examples))
    continue
  endif
  suite = of_compare or of_render ? 'programs' : 'system'
  if name == 'install'
    suite = 'packaging'
  elif name == 'windows'
    suite = 'windows'
  endif
  test(name, python,
    args: ['-B', '-m', 'pytest', '-q', '-rfEs', '-p', 'no:cacheprovider', path],
    workdir: meson.project_build_root(),
    env: system_env,
    suite: suite,
    priority: name == 'examples' ? 2 : 1, # They are the longest, so they start first.
    is_parallel: name not in ['examples', 'windows'], # Their players hide their controls by the clock.
    timeout: 1200,
  )
endforeach
