cpu_dep = declare_dependency(
  link_with: static_library('glasscpu',
    files('format.c', 'renderer.c'),
    dependencies: [model_dep, gst_video_dep],
    gnu_symbol_visibility: 'hidden',
  ),
  dependencies: [model_dep, gst_video_dep],
)
