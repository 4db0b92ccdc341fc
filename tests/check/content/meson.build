if pango_dep.found()
  suites += {'source': files('labels.c')}
  suites += {'source': files('fitting.c'), 'backends': ['cpu']}
  suites += {'source': files('legibility.c'), 'backends': ['cpu']}
else
  suites += {'source': files('nopango.c'), 'backends': ['cpu']}
endif
if pixbuf_dep.found()
  suites += {'source': files('images.c'), 'dependencies': pixbuf_dep}
  suites += {'source': files('imagefiles.c'), 'dependencies': [pixbuf_dep, lcms_dep],
    'backends': ['cpu']}
endif
