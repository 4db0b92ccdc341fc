engine_includes = include_directories('.', '../..')

# All that comes before the plan. It is one library because a role's row points to its control.
core_sources = []
subdir('model')
subdir('content')
subdir('controls')
subdir('motion')
subdir('scene')
subdir('cues')
subdir('state')
subdir('compose')
core_dep = declare_dependency(
  link_with: static_library('glasscore', core_sources,
    include_directories: [engine_includes, include_directories('cues')],
    dependencies: [gst_dep, gst_video_dep, libm_dep, content_deps],
    gnu_symbol_visibility: 'hidden',
  ),
  include_directories: engine_includes,
  dependencies: [gst_dep, gst_video_dep, libm_dep],
)

subdir('cpu')
subdir('gl')

engine_dep = declare_dependency(
  link_with: static_library('glassengine', files('draw.c', 'frame.c', 'input.c', 'life.c'),
    dependencies: [core_dep, cpu_dep, have_gl ? gl_dep : []],
    gnu_symbol_visibility: 'hidden',
  ),
  dependencies: [core_dep, cpu_dep, have_gl ? gl_dep : []],
)
