element_sources += files(
  'properties.c',
  'timer.c',
  'filter.c',
  'navigation.c',
  'backend.c',
  'buffers.c',
  'caps.c',
  'fields.c',
  'pool.c',
  'report.c',
  'children.c',
  'sources.c',
  'redraw.c',
  'transform.c',
  'watcher.c',
)
element_sources += files(have_gl ? 'glpath.c' : 'nogl.c')
