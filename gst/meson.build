glass_includes = include_directories('.', '..')

subdir('model')
subdir('content')
subdir('compose')
subdir('motion')
subdir('cpu')
subdir('gl')
subdir('elements')
