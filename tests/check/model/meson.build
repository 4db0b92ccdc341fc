suites += [
  {'source': files('lenses.c')},
  {'source': files('looks.c')},
  {'source': files('material.c'), 'dependencies': survey_dep},
]
