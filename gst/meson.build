glass_includes = include_directories('.', '..')

# All that comes before the plan. It is one library because a role's row points to its control.
core_sources = []
subdir('model')
subdir('content')
subdir('controls')
subdir('motion')
subdir('scene')
subdir('compose')
core_dep = declare_dependency(
  link_with: static_library('glasscore', core_sources,
    include_directories: glass_includes,
    dependencies: [gst_dep, gst_video_dep, libm_dep, content_deps],
    gnu_symbol_visibility: 'hidden',
  ),
  include_directories: glass_includes,
  dependencies: [gst_dep, gst_video_dep, libm_dep],
)

subdir('cpu')
subdir('gl')

element_sources = files('plugin.c')
element_deps = [core_dep, cpu_dep, gst_base_dep, dependency('gio-2.0')]
element_deps += have_gl ? [gl_dep] : []
subdir('filter')
subdir('sink')
subdir('text')
subdir('compare')
subdir('testsrc')

plugin = library('gstglass', element_sources,
  dependencies: element_deps,
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: plugin_dir,
)

subdir('tools')
