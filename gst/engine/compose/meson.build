core_sources += files(
  'appearance.c',
  'cluster.c',
  'composer.c',
  'shape.c',
  'sprites.c',
  'stacking.c',
  'words.c',
  'items.c',
  'patches.c',
  'raster.c',
)
