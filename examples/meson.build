install_subdir('scenes', install_dir: get_option('datadir') / meson.project_name())

build_examples = get_option('examples').disable_auto_if(meson.is_subproject()).allowed()
if build_examples
  executable('player', 'player.c',
    c_args: '-DART_DIR="@0@"'.format(meson.current_source_dir() / 'scenes' / 'art'),
    dependencies: gst_dep,
  )
endif
