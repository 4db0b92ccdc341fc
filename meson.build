project('glassfilter', 'c',
  version: '0.1.0',
  license: 'LGPL-2.1-or-later',
  meson_version: '>= 1.0',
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

if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

has_asan = 'address' in get_option('b_sanitize')
leak_sources = has_asan ? files('tests/support/leaks.c') : []

config = configuration_data()
config.set_quoted('PACKAGE', meson.project_name())
config.set_quoted('VERSION', meson.project_version())
config.set_quoted('PACKAGE_NAME', get_option('package-name'))
config.set_quoted('PACKAGE_ORIGIN', get_option('package-origin'))

# meson does not say whether --libdir was given, so this is its default, worked out as it does.
fs = import('fs')
default_libdir = fs.is_dir('/usr/lib64') and not fs.is_symlink('/usr/lib64') ? 'lib64' : 'lib'
if fs.is_file('/etc/debian_version')
  multiarch = find_program('dpkg-architecture', required: false, native: true)
  if multiarch.found()
    default_libdir = 'lib' / run_command(multiarch, '-qDEB_HOST_MULTIARCH', check: false).stdout().strip()
  endif
endif

# GStreamer looks for plugins in its own folder and in the user's, but not under /usr/local.
prefix = get_option('prefix')
plugin_dir = get_option('plugin-dir')
if plugin_dir == ''
  plugin_dir = get_option('libdir') / 'gstreamer-1.0'
  if get_option('libdir') == default_libdir and not meson.is_cross_build()
    if prefix.endswith('/.local')
      plugin_dir = get_option('datadir') / 'gstreamer-1.0' / 'plugins'
    elif gst_dep.type_name() == 'pkgconfig' and not meson.is_subproject()
      if prefix in ['/usr/local', gst_dep.get_variable('prefix')]
        plugin_dir = gst_dep.get_variable('pluginsdir')
      endif
    endif
  endif
endif

subdir('gst')
if have_gl
  subdir('shaders')
endif
configure_file(output: 'config.h', configuration: config)

# For an application that links the plugin in, and registers it with GST_PLUGIN_STATIC_REGISTER.
meson.override_dependency('gstglass', declare_dependency(link_with: plugin, dependencies: gst_dep))
if get_option('default_library') != 'shared'
  import('pkgconfig').generate(plugin, description: 'Liquid Glass over video, as a static plugin')
endif

# `meson devenv` gives a shell that finds the plugin and the programs without installing them.
devenv = environment()
devenv.prepend('GST_PLUGIN_PATH', meson.current_build_dir() / 'gst')
meson.add_devenv(devenv)

subdir('examples')
if get_option('tests').disable_auto_if(meson.is_subproject()).allowed()
  subdir('tests')
endif

summary('Plugin folder', prefix / plugin_dir)
