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

if host_machine.cpu_family() == 'x86_64' and cc.has_argument('-mavx2')
  config.set('HAVE_AVX2', true)
  cpu_libraries += static_library('glassavx2',
    files('avx2/face.c', 'avx2/read.c', 'avx2/rows.c', 'avx2/shade.c', 'avx2/table.c',
      'avx2/write.c', 'outline.c'),
    c_args: ['-mavx2', '-DGLASS_FOR_AVX2'],
    dependencies: model_dep,
    gnu_symbol_visibility: 'hidden',
  )
endif

cpu_dep = declare_dependency(
  link_with: static_library('glasscpu',
    files('blur.c', 'brush.c', 'colour.c', 'copy.c', 'crew.c', 'face.c', 'frost.c', 'kernels.c',
      'layer.c', 'outline.c', 'pane.c', 'portable.c', 'probe.c', 'renderer.c', 'sprite.c',
      'stencil.c', 'surface.c'),
    orc_sources[0],
    link_whole: cpu_libraries,
    dependencies: [model_dep, gst_video_dep, orc_dep],
    gnu_symbol_visibility: 'hidden',
  ),
  dependencies: [model_dep, gst_video_dep],
)
