core_sources += files(
  'button.c',
  'center.c',
  'sheet.c',
  'tabbar.c',
  'text.c',
)
