benchmark('cpu',
  executable('bench-cpu', 'capsules.c', 'cpu.c', 'formats.c', 'heap.c', 'kernels.c', 'scenes.c', 'stopwatch.c',
    c_args: get_option('b_sanitize') == 'none' ? [] : ['-DSANITIZED'],
    dependencies: [cpu_dep, gst_check_dep]),
  args: ['--baseline', files('ffmpeg_peer.py')],
  env: test_env, depends: plugin, timeout: 1200, verbose: true)
