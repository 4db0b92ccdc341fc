support_deps = [engine_dep, gst_check_dep, gst_video_dep]
support_deps += have_gl ? [gl_deps] : []
support_dep = declare_dependency(
  link_with: static_library('glasstestsupport',
    files('backend.c', 'csv.c', 'frames.c', 'gauge.c', 'light.c', 'marks.c', 'picture.c',
      'reference.c', 'referencebackdrop.c', 'referencecolour.c', 'referenceoutline.c', 'rig.c', 'scenes.c', 'show.c'),
    dependencies: support_deps,
  ),
  sources: leak_sources,
  include_directories: '.',
  dependencies: support_deps,
)

test_env = environment({
  'GST_PLUGIN_PATH': meson.project_build_root() / 'gst',
  'GST_REGISTRY': meson.project_build_root() / 'registry.bin',
  'GLASS_SOURCE_DIR': meson.project_source_root(),
  'GLASS_EVIDENCE_DIR': get_option('evidence'),
  'CK_DEFAULT_TIMEOUT': '120',
})
if has_asan
  test_env.set('GST_PLUGIN_SCANNER_1_0', meson.current_source_dir() / 'scanner')
  test_env.set('GLASS_SCANNER_DIR', gst_dep.get_variable('pluginscannerdir'))
  test_env.set('UBSAN_OPTIONS', 'halt_on_error=1:print_stacktrace=1')
  test_env.set('G_SLICE', 'always-malloc')
endif
