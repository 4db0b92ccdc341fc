suites += [
  {'source': files('compare.c'), 'backends': ['cpu']},
  {'source': files('sink.c'), 'backends': cpu_and_gl3},
  {'source': files('testsrc.c'), 'backends': ['cpu']},
]
if pango_dep.found()
  suites += {'source': files('textoverlay.c'), 'backends': ['cpu']}
endif
if pango_dep.found() and json_dep.found()
  suites += {'source': files('captions.c'), 'backends': ['cpu']}
endif
