glass_includes = include_directories('.', '..')

subdir('model')
