survey_deps = [support_dep, pixbuf_dep]
survey_dep = declare_dependency(
  link_with: static_library('glasssurvey', files('clear.c', 'inapp.c', 'roles.c', 'survey.c'),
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
