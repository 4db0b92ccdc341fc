if host_machine.endian() != 'little'
  error('The CPU renderer reads pixels as little-endian words')
endif

orc_dep = dependency('orc-0.4', version: '>= 0.4.32')
orcc = [find_program('orcc'), '--include', 'glib.h', '--internal', '-o', '@OUTPUT@']
orc_sources = [
  custom_target(input: 'portable.orc', output: 'portable-orc.h',
    command: orcc + ['--header', '@INPUT@']),
  custom_target(input: 'portable.orc', output: 'portable-orc.c',
    command: orcc + ['--implementation', '@INPUT@']),
]

# orcc's C reads pairs of samples through unions, wherever they lie.
cpu_libraries = [
  static_library('glassorc', orc_sources,
    c_args: cc.get_supported_arguments('-fno-strict-aliasing', '-fno-sanitize=alignment,shift', '-w'),
    dependencies: [glib_dep, orc_dep],
    gnu_symbol_visibility: 'hidden',
  ),
]

plain_kernels = files('convert.c', 'simd/gather.c', 'simd/levels.c', 'simd/pixels.c', 'simd/shade.c',
  'stretch.c', 'trace.c', 'tracecells.c')

# ASan's check of scopes keeps every vector in memory, which makes a kernel several times as slow
# to compile and to run. The sets share their source, so that check is left to `v128`.
unscoped = has_asan ? ['-fno-sanitize-address-use-after-scope'] : []

cpu_libraries += static_library('glassplain', plain_kernels,
  c_args: unscoped,
  dependencies: core_dep,
  gnu_symbol_visibility: 'hidden',
)

# Each set is the same source at another width. It hands short rows to the one before it.
kernel_sets = {
  'aarch64': [['v128', 128, []]],
  'x86_64': [
    ['v128', 128, ['-msse4.1']],
    ['avx2', 256, ['-mavx2'] + unscoped],
    ['avx512', 512, ['-mavx512bw', '-mavx512dq', '-mavx512vl'] + unscoped],
  ],
}
foreach set : kernel_sets.get(host_machine.cpu_family(), [])
  if not cc.has_multi_arguments(set[2])
    break
  endif
  config.set('HAVE_@0@_KERNELS'.format(set[0].to_upper()), true)
  cpu_libraries += static_library('glass' + set[0],
    plain_kernels,
    files('simd/decode.c', 'simd/read.c', 'simd/rows.c', 'simd/table.c', 'simd/write.c'),
    c_args: set[2] + ['-DGLASS_KERNEL_SET=' + set[0], '-DGLASS_VECTOR_BITS=@0@'.format(set[1])],
    dependencies: core_dep,
    gnu_symbol_visibility: 'hidden',
  )
endforeach

cpu_dep = declare_dependency(
  link_with: static_library('glasscpu',
    files('backdrop.c', 'baselevel.c', 'blender.c', 'blur.c', 'colour.c', 'copy.c',
      'edgemap.c', 'extended.c', 'formats.c', 'frost.c', 'kernels.c', 'layer.c', 'pane.c', 'planes.c',
      'portable.c', 'probe.c', 'pyramid.c', 'renderer.c', 'shademath.c',
      'sprite.c', 'stripcache.c', 'surface.c', 'tasks.c'),
    orc_sources[0],
    link_whole: cpu_libraries,
    dependencies: [core_dep, gst_video_dep, orc_dep],
    gnu_symbol_visibility: 'hidden',
  ),
  dependencies: [core_dep, gst_video_dep],
)
