glass_render = disabler()
if get_option('render').disable_auto_if(meson.is_subproject()).allowed()
  glass_render = executable('glass-render',
    files(
      'drawing.c', 'input.c', 'main.c', 'metadata.c', 'options.c', 'pipeline.c', 'sound.c',
      'subtitles.c', 'text.c', 'tracks.c', 'value.c', 'video.c',
    ),
    dependencies: media_dep,
    install: true,
  )
endif
if not is_disabler(glass_render)
  install_man('glass-render.1')
endif
