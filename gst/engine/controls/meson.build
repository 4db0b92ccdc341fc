core_sources += files(
  'button.c',
  'center.c',
  'items.c',
  'knob.c',
  'menu.c',
  'sheet.c',
  'slider.c',
  'switch.c',
  'tabbar.c',
  'text.c',
  'toolbar.c',
)
