core_sources += files(
  'blend.c',
  'face.c',
  'layout.c',
  'lens.c',
  'lines.c',
  'material.c',
  'plan.c',
  'profiles.c',
  'properties.c',
  'roles.c',
  'settings.c',
  'tone.c',
)
