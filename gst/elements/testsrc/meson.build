element_sources += files(
  'target.c',
  'testsrc.c',
  'waves.c',
)
