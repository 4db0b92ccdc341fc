core_sources += files(
  'dots.c',
  'drag.c',
  'fingers.c',
  'focus.c',
  'gel.c',
  'gesture.c',
  'tracker.c',
  'tween.c',
  'hit.c',
  'live.c',
  'press.c',
)
