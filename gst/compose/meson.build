compose_dep = declare_dependency(
  link_with: static_library('glasscompose',
    files('appearance.c', 'cluster.c', 'composer.c', 'shape.c', 'sprites.c', 'tabbar.c'),
    dependencies: content_dep,
    gnu_symbol_visibility: 'hidden',
  ),
  dependencies: content_dep,
)
