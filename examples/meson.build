install_subdir('scenes', install_dir: get_option('datadir') / meson.project_name())

build_examples = get_option('examples').disable_auto_if(meson.is_subproject()).allowed()
if build_examples
  executable('player', 'player.c', dependencies: gst_dep)
endif
