core_sources += files(
  'animator.c',
  'bindings.c',
  'check.c',
  'mapping.c',
  'morph.c',
  'nodes.c',
  'posing.c',
  'rest.c',
  'script.c',
  'timeline.c',
  'trail.c',
  'transitions.c',
)
