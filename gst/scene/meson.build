core_sources += files(
  'cast.c',
  'director.c',
  'fields.c',
  'fingers.c',
  'parser.c',
  'puppet.c',
  'record.c',
  'scene.c',
  'script.c',
  'strokes.c',
  'timeline.c',
)
