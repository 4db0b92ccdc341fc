pango_dep = dependency('pangocairo', version: '>= 1.50', required: get_option('pango'))
pixbuf_dep = dependency('gdk-pixbuf-2.0', required: get_option('gdk-pixbuf'))
lcms_dep = dependency('lcms2', required: get_option('lcms2').disable_auto_if(not pixbuf_dep.found()))
config.set('HAVE_LCMS', lcms_dep.found())
config.set('HAVE_PANGO', pango_dep.found())
config.set('HAVE_GDK_PIXBUF', pixbuf_dep.found())

content_deps = [dependency('gio-2.0'), pango_dep, pixbuf_dep, lcms_dep]
core_sources += files(
  'arrange.c',
  'asset.c',
  'content.c',
  'debug.c',
  'excerpt.c',
  'file.c',
  'ink.c',
  'mask.c',
  'picture.c',
  'sdf.c',
  'shade.c',
  'smooth.c',
  'symbol.c',
  'warnings.c',
)
if pango_dep.found()
  core_sources += files('font.c', 'label.c', 'lines.c', 'typesetter.c', 'words.c')
else
  core_sources += files('nopango.c')
endif
if pixbuf_dep.found()
  core_sources += files('decode.c', 'truncation.c')
endif
