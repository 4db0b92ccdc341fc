wanted = get_option('render').disable_auto_if(meson.is_subproject())
render_deps = [core_dep, gst_base_dep, gst_video_dep]
foreach name : ['gstreamer-app-1.0', 'gstreamer-audio-1.0', 'gstreamer-pbutils-1.0', 'cairo',
    'gdk-pixbuf-2.0', 'lcms2', 'pango']
  render_deps += dependency(name, required: wanted, disabler: true)
endforeach

glass_render = executable('glass-render',
  files(
    'chapters.c', 'chaptertrack.c', 'container.c', 'drawing.c', 'input.c', 'main.c',
    'matroska.c', 'messages.c', 'options.c', 'output.c', 'pipeline.c', 'preview.c', 'quicktime.c',
    'sound.c', 'subtitles.c', 'survey.c', 'text.c', 'tonemap.c', 'transcode.c', 'value.c', 'video.c',
  ),
  media_sources,
  include_directories: '..',
  c_args: '-DVERSION="@0@"'.format(meson.project_version()),
  dependencies: render_deps,
  install: true,
)
if not is_disabler(glass_render)
  install_man('glass-render.1')
endif
