core_sources += files(
  'gel.c',
  'gesture.c',
  'tween.c',
  'press.c',
)
