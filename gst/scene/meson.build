core_sources += files(
  'nodes.c',
  'animator.c',
  'values.c',
  'fingers.c',
  'parser.c',
  'snapshot.c',
  'record.c',
  'scene.c',
  'script.c',
  'strokes.c',
  'timeline.c',
)
