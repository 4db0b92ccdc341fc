core_sources += files(
  'blend.c',
  'face.c',
  'layout.c',
  'lens.c',
  'lines.c',
  'material.c',
  'plan.c',
  'properties.c',
  'roles.c',
  'settings.c',
  'tone.c',
)
