element_sources += files('chain.c', 'geometry.c', 'presenter.c', 'sink.c', 'subtitles.c', 'window.c')
