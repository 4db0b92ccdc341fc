glass_includes = include_directories('.', '..')

subdir('model')
subdir('content')
subdir('compose')
