core_sources += files(
  'appearance.c',
  'cluster.c',
  'composer.c',
  'shape.c',
  'sprites.c',
  'patches.c',
)
