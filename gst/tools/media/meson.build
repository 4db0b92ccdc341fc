media_sources = files(
  'animation.c',
  'box.c',
  'colour.c',
  'decoder.c',
  'file.c',
  'picture.c',
  'progress.c',
  'range.c',
  'source.c',
  'staging.c',
  'still.c',
)
