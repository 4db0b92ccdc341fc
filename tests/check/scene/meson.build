suites += [
  {'source': files('scenefile.c'), 'backends': ['cpu']},
  {'source': files('showcase.c'), 'backends': ['cpu']},
]
