core_sources += files(
  'nodes.c',
  'animator.c',
  'values.c',
  'parser.c',
  'snapshot.c',
  'record.c',
  'scene.c',
  'script.c',
  'strokes.c',
  'timeline.c',
)
