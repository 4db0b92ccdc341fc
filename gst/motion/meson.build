core_sources += files(
  'gel.c',
  'gesture.c',
  'move.c',
  'press.c',
)
