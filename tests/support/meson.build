support_deps = [compose_dep, gst_check_dep, gst_video_dep]
support_deps += have_gl ? [gl_deps] : []
support_dep = declare_dependency(
  link_with: static_library('glasstestsupport',
    files('backend.c', 'frames.c', 'picture.c', 'reference.c', 'rig.c', 'scenes.c', 'show.c'),
    dependencies: support_deps,
  ),
  include_directories: '.',
  dependencies: support_deps,
)

test_env = environment({
  'GST_PLUGIN_PATH': meson.project_build_root() / 'gst' / 'elements',
  'GST_REGISTRY': meson.project_build_root() / 'registry.bin',
  'GLASS_SOURCE_DIR': meson.project_source_root(),
  'GLASS_EVIDENCE_DIR': get_option('evidence'),
  'CK_DEFAULT_TIMEOUT': '120',
})
