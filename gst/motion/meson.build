motion_dep = declare_dependency(
  link_with: static_library('glassmotion',
    files('properties.c'),
    dependencies: [model_dep, gst_dep],
    gnu_symbol_visibility: 'hidden',
  ),
  dependencies: [model_dep, gst_dep],
)
