element_sources = files(
  'child.c',
  'clock.c',
  'compare.c',
  'comparepad.c',
  'compareview.c',
  'filter.c',
  'flow.c',
  'navigation.c',
  'painter.c',
  'plugin.c',
  'report.c',
  'roster.c',
  'stage.c',
  'target.c',
  'testsrc.c',
  'waves.c',
)
element_deps = [compose_dep, cpu_dep, motion_dep, gst_base_dep]
element_sources += files(have_gl ? 'glpath.c' : 'nogl.c')
element_deps += have_gl ? [gl_dep] : []

plugin = library('gstglass', element_sources,
  dependencies: element_deps,
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: plugin_dir,
)
