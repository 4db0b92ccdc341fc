suites += [
  {'source': files('controls.c'), 'backends': cpu_and_gl3},
  {'source': files('controltraces.c'), 'backends': ['cpu']},
  {'source': files('follow.c'), 'backends': cpu_and_gl3},
  {'source': files('gestures.c')},
  {'source': files('input.c'), 'backends': ['cpu']},
  {'source': files('lifetime.c'), 'backends': ['cpu']},
  {'source': files('popups.c'), 'backends': cpu_and_gl3},
  {'source': files('tabs.c'), 'backends': cpu_and_gl3},
  {'source': files('timing.c'), 'backends': ['cpu']},
  {'source': files('traces.c'), 'backends': ['cpu']},
]
