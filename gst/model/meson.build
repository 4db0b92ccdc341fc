core_sources += files(
  'blend.c',
  'face.c',
  'lens.c',
  'lines.c',
  'material.c',
  'plan.c',
  'pose.c',
  'profiles.c',
  'properties.c',
  'roles.c',
  'settings.c',
  'tone.c',
)
