pango_dep = dependency('pangocairo', version: '>= 1.44', required: get_option('pango'))
pixbuf_dep = dependency('gdk-pixbuf-2.0', required: get_option('gdk-pixbuf'))
config.set('HAVE_PANGO', pango_dep.found())
config.set('HAVE_GDK_PIXBUF', pixbuf_dep.found())

content_deps = [pango_dep, pixbuf_dep]
core_sources += files(
  'asset.c',
  'content.c',
  'sdf.c',
  'file.c',
  'ink.c',
  'label.c',
  'shade.c',
  'smooth.c',
)
