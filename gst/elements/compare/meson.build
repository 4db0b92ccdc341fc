element_sources += files(
  'compare.c',
  'comparepad.c',
  'compareview.c',
)
