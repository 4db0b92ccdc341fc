motion_dep = declare_dependency(
  link_with: static_library('glassmotion',
    files('cast.c', 'director.c', 'fields.c', 'fingers.c', 'gel.c', 'gesture.c', 'move.c',
      'parser.c', 'press.c', 'properties.c', 'puppet.c', 'record.c', 'scene.c', 'script.c',
      'strokes.c',
      'timeline.c'),
    dependencies: [model_dep, gst_dep],
    gnu_symbol_visibility: 'hidden',
  ),
  dependencies: [model_dep, gst_dep],
)
