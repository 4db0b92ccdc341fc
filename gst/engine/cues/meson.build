json_dep = dependency('json-glib-1.0', required: get_option('json'))
config.set('HAVE_JSON', json_dep.found())
content_deps += json_dep

core_sources += files('captions.c', 'cue.c', 'file.c', 'text.c', 'whisper.c')
# WebVTT has HTML's named characters, and Python, which meson runs on, has their table.
core_sources += custom_target(output: 'entities.h', capture: true,
  command: [find_program('python3', native: true), files('entities.py')])
