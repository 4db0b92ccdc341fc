model_dep = declare_dependency(
  link_with: static_library('glassmodel',
    files('blend.c', 'face.c', 'layout.c', 'lens.c', 'lines.c', 'material.c', 'plan.c', 'roles.c',
      'settings.c', 'tone.c'),
    include_directories: glass_includes,
    dependencies: [glib_dep, libm_dep],
    gnu_symbol_visibility: 'hidden',
  ),
  include_directories: glass_includes,
  dependencies: [glib_dep, libm_dep],
)
