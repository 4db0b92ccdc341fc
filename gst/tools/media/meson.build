media_sources = files(
  'animation.c',
  'colour.c',
  'decoder.c',
  'picture.c',
  'progress.c',
  'range.c',
  'source.c',
  'staging.c',
  'still.c',
)
