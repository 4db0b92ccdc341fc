suites += [
  {'source': files('compare.c'), 'backends': ['cpu']},
  {'source': files('testsrc.c'), 'backends': ['cpu']},
]
