subdir('media')
subdir('compare')
