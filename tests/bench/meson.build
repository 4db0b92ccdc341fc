benchmark('cpu',
  executable('bench-cpu', 'cpu.c', 'heap.c', 'stopwatch.c',
    c_args: get_option('b_sanitize') == 'none' ? [] : ['-DSANITIZED'],
    dependencies: [gst_check_dep, gst_video_dep, libm_dep]),
  args: files('ffmpeg_peer.py'), env: test_env, depends: plugin, timeout: 1200, verbose: true)
