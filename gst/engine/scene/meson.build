core_sources += files(
  'mistakes.c',
  'notation.c',
  'parser.c',
  'record.c',
  'scene.c',
  'strokes.c',
  'values.c',
)
