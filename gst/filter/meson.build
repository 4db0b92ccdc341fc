element_sources += files(
  'child.c',
  'clock.c',
  'filter.c',
  'flow.c',
  'navigation.c',
  'painter.c',
  'report.c',
  'roster.c',
  'stage.c',
)
element_sources += files(have_gl ? 'glpath.c' : 'nogl.c')
