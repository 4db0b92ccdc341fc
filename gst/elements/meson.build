element_includes = include_directories('.')
element_sources = files('plugin.c')
element_deps = [core_dep, cpu_dep, gst_base_dep, dependency('gio-2.0')]
element_deps += have_gl ? [gl_dep] : []
subdir('filter')
subdir('sink')
subdir('text')
subdir('compare')
subdir('testsrc')
