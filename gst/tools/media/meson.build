media_deps = [engine_dep, gst_base_dep]
wanted = get_option('render').enabled() or get_option('compare').enabled()
foreach name, version : {
  'gstreamer-app-1.0': gst_version,
  'libavformat': '>= 59.27',
  'libavcodec': '>= 59.37',
  'libavfilter': '>= 8.44',
  'libavutil': '>= 57.28',
  'lcms2': '>= 2',
  'cairo': '>= 1',
}
  media_deps += dependency(name, version: version, required: wanted, disabler: true)
endforeach

media_dep = declare_dependency(
  link_with: static_library('glassmedia',
    files(
      'colour.c', 'container.c', 'converter.c', 'damage.c', 'demuxer.c', 'encoder.c', 'ending.c',
      'ffmpeg.c', 'format.c', 'graph.c', 'messages.c', 'muxer.c', 'program.c', 'progress.c',
      'reader.c', 'settings.c', 'staging.c',
    ),
    include_directories: '..',
    c_args: '-DVERSION="@0@"'.format(meson.project_version()),
    dependencies: media_deps,
    build_by_default: false,
  ),
  include_directories: '..',
  sources: leak_sources,
  dependencies: media_deps,
)
