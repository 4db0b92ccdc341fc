core_sources += files(
  'appearance.c',
  'bend.c',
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
