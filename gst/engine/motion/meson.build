core_sources += files(
  'drag.c',
  'fingers.c',
  'focus.c',
  'gel.c',
  'gesture.c',
  'tween.c',
  'hit.c',
  'live.c',
  'press.c',
)
