lcms_dep = dependency('lcms2', required: false)
survey_deps = [support_dep, pixbuf_dep, lcms_dep]
survey_dep = declare_dependency(
  link_with: static_library('glasssurvey',
    files('captures.c', 'clear.c', 'inapp.c', 'roles.c', 'score.c', 'screenshot.c', 'survey.c'),
    c_args: pixbuf_dep.found() and lcms_dep.found() ? '-DHAVE_IMAGE_LIBRARIES' : [],
    dependencies: survey_deps),
  include_directories: '.',
  dependencies: survey_deps,
)

executable('table', 'table.c',
  c_args: [
    '-DSOURCE_DIR="@0@"'.format(meson.project_source_root()),
    '-DPLUGIN_DIR="@0@"'.format(meson.project_build_root() / 'gst'),
  ],
  dependencies: survey_dep,
)
