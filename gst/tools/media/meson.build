media_sources = files(
  'colour.c',
  'decoder.c',
  'picture.c',
  'progress.c',
  'source.c',
  'staging.c',
  'still.c',
)
