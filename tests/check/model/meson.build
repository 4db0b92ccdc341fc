suites += [
  {'source': files('clipping.c'), 'backends': cpu_and_gl3},
  {'source': files('lenses.c')},
  {'source': files('looks.c')},
  {'source': files('material.c'), 'dependencies': survey_dep},
  {'source': files('screens.c'), 'dependencies': survey_dep, 'backends': ['cpu']},
  {'source': files('stacking.c')},
  {'source': files('steadiness.c')},
  {'source': files('steps.c')},
]
