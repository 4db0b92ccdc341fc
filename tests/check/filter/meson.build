suites += [
  {'source': files('allocation.c'), 'backends': cpu_and_gl3},
  {'source': files('buffers.c'), 'backends': cpu_and_gl3},
  {'source': files('commands.c'), 'backends': ['cpu']},
  {'source': files('endurance.c', '../../support/locks.c'), 'backends': ['cpu']},
  {'source': files('extremes.c')},
  {'source': files('children.c'), 'backends': ['cpu']},
  {'source': files('mistakes.c'), 'backends': ['cpu']},
  {'source': files('released.c'), 'backends': ['cpu']},
  {'source': files('interface.c'), 'backends': ['cpu']},
  {'source': files('pipelines.c'), 'backends': ['cpu']},
]

if get_option('b_sanitize') == 'thread'
  reruns += {'name': 'threads', 'of': 'endurance', 'suite': 'threads',
    'env': tsan_env + {'GST_CHECKS': 'no_frame_shows_half_*',
      'GLASS_SYSTEM_PLUGIN_DIR': gst_dep.get_variable('pluginsdir')}}
endif
