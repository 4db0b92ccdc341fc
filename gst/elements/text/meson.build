element_sources += files('input.c', 'overlay.c', 'track.c')
