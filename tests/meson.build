gst_check_dep = dependency('gstreamer-check-1.0', version: gst_version, required: get_option('tests'))
if not gst_check_dep.found()
  subdir_done()
endif

subdir('support')
subdir('check')
