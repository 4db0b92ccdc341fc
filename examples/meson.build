install_subdir('scenes', install_dir: get_option('datadir') / meson.project_name())

build_examples = get_option('examples').disable_auto_if(meson.is_subproject()).allowed()
if build_examples
  x11_dep = dependency('x11', required: false)
  executable('player', 'player.c', x11_dep.found() ? 'window.c' : [],
    c_args: x11_dep.found() ? '-DHAVE_X11' : [],
    dependencies: [gst_dep, dependency('gstreamer-video-1.0'), x11_dep])
endif
