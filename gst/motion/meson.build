core_sources += files(
  'fingers.c',
  'gel.c',
  'gesture.c',
  'tween.c',
  'press.c',
)
