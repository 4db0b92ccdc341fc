project('glassfilter', 'c',
  version: '0.1.0',
  license: 'LGPL-2.1-or-later',
  meson_version: '>= 0.61',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=release', 'debug=true'],
)

cc = meson.get_compiler('c')
gst_version = '>= 1.22'

libm_dep = cc.find_library('m', required: false)
glib_dep = dependency('glib-2.0')
gst_dep = dependency('gstreamer-1.0', version: gst_version)
gst_base_dep = dependency('gstreamer-base-1.0', version: gst_version)
gst_video_dep = dependency('gstreamer-video-1.0', version: gst_version)

add_project_arguments(
  cc.get_supported_arguments(
    '-Wno-unused-parameter', # Callbacks and virtual methods do not choose theirs.
    '-Wno-missing-field-initializers',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wno-psabi',
    '-ffp-contract=off', # The same bytes on every processor.
    '-fno-math-errno',
    '-fno-trapping-math',
  ),
  language: 'c',
)

config = configuration_data()
config.set_quoted('PACKAGE', meson.project_name())
config.set_quoted('VERSION', meson.project_version())

subdir('gst')
if have_gl
  subdir('shaders')
endif
configure_file(output: 'config.h', configuration: config)

if not get_option('tests').disabled()
  subdir('tests')
endif
