subdir('engine')
subdir('elements')

plugin = library('gstglass', element_sources,
  include_directories: element_includes,
  dependencies: element_deps,
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: plugin_dir,
)

subdir('tools')
