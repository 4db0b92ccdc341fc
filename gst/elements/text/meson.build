element_sources += files('cues.c', 'markup.c', 'overlay.c', 'track.c')
