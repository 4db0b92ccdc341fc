element_includes = include_directories('.')
element_sources = files('plugin.c')
element_deps = [engine_dep, gst_base_dep, dependency('gio-2.0')]
subdir('filter')
subdir('sink')
subdir('text')
subdir('compare')
subdir('testsrc')
