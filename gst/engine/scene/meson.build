core_sources += files(
  'mistakes.c',
  'notation.c',
  'parser.c',
  'reader.c',
  'record.c',
  'scene.c',
  'strokes.c',
  'values.c',
)
