if pango_dep.found()
  suites += {'source': files('labels.c')}
endif
if pixbuf_dep.found()
  suites += {'source': files('images.c'), 'dependencies': pixbuf_dep}
endif
