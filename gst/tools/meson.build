subdir('media')
subdir('compare')
subdir('render')
