build_examples = get_option('examples').disable_auto_if(meson.is_subproject()).allowed()
if build_examples
  render = executable('render', 'render.c', dependencies: gst_video_dep)
endif
