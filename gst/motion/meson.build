core_sources += files(
  'fingers.c',
  'gel.c',
  'gesture.c',
  'tween.c',
  'hit.c',
  'live.c',
  'press.c',
)
