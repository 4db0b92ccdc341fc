pango_dep = dependency('pangocairo', version: '>= 1.44', required: get_option('pango'))
pixbuf_dep = dependency('gdk-pixbuf-2.0', required: get_option('gdk-pixbuf'))
config.set('HAVE_PANGO', pango_dep.found())
config.set('HAVE_GDK_PIXBUF', pixbuf_dep.found())

content_dep = declare_dependency(
  link_with: static_library('glasscontent',
    files('content.c', 'field.c', 'file.c', 'ink.c', 'label.c', 'shade.c', 'smooth.c'),
    dependencies: [model_dep, pango_dep, pixbuf_dep],
    gnu_symbol_visibility: 'hidden',
  ),
  dependencies: model_dep,
)
