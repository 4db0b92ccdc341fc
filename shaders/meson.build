# Each shader: its files and its macros. Each fragment shader NAME is the program GLASS_GL_NAME in C.
# glass_gl_outline_program () relies on NAME_MERGED and NAME_SDF following NAME.
shaders = {
  'BOX': ['box.vert', 'VERTEX=1'],
  'CONVOLVE_2': ['convolve.frag', 'TAPS=2'],
  'CONVOLVE_3': ['convolve.frag', 'TAPS=3'],
  'CONVOLVE_4': ['convolve.frag', 'TAPS=4'],
  'CONVOLVE_6': ['convolve.frag', 'TAPS=6'],
  'CONVOLVE_8': ['convolve.frag', 'TAPS=8'],
  'CONVOLVE_12': ['convolve.frag', 'TAPS=12'],
  'CONVOLVE_16': ['convolve.frag', 'TAPS=16'],
  'REDUCE_1': ['reduce.frag', 'TAPS=1'],
  'REDUCE_5': ['reduce.frag', 'TAPS=5'],
  'REDUCE_ANY': ['reduce.frag'],
  'DETAIL': ['detail.frag'],
  'MIX': ['outline.glsl', 'mix.frag'],
  'MIX_MERGED': ['outline.glsl', 'mix.frag', 'MEMBERS=16'],
  'MIX_SDF': ['outline.glsl', 'mix.frag', 'SDF=1'],
  'PANE': ['outline.glsl', 'overlay.glsl', 'pane.frag'],
  'PANE_MERGED': ['outline.glsl', 'overlay.glsl', 'pane.frag', 'MEMBERS=16'],
  'PANE_SDF': ['outline.glsl', 'overlay.glsl', 'pane.frag', 'SDF=1'],
  'PANE_PLAIN': ['outline.glsl', 'overlay.glsl', 'pane.frag', 'PLAIN=1'],
  'PANE_SHADOW': ['outline.glsl', 'overlay.glsl', 'pane.frag', 'SHADOW=1'],
  'PANE_FLAT': ['outline.glsl', 'overlay.glsl', 'pane.frag', 'FLAT=1'],
  'PANE_FLAT_PLAIN': ['outline.glsl', 'overlay.glsl', 'pane.frag', 'FLAT=1', 'PLAIN=1'],
  'PANE_FROST': ['outline.glsl', 'overlay.glsl', 'pane.frag', 'FLAT=1', 'PLAIN=1', 'FROST=1'],
  'COPY': ['copy.frag'],
  'DIM': ['overlay.glsl', 'dim.frag'],
  'SPRITE': ['overlay.glsl', 'sprite.frag'],
  'PROBE': ['hdr.glsl', 'probe.frag'],
  'PROBE_NV12': ['hdr.glsl', 'nv12.glsl', 'probe.frag', 'NV12=1'],
  'FIELDS': ['fields.frag'],
  'TO_EXTENDED': ['hdr.glsl', 'hdr.frag'],
  'TO_VIDEO': ['hdr.glsl', 'hdr.frag', 'BACK=1'],
  'UNPACK': ['nv12.glsl', 'unpack.frag'],
  'MERGE_LUMA': ['nv12.glsl', 'merge.frag'],
  'MERGE_CHROMA': ['nv12.glsl', 'merge.frag', 'CHROMA=1'],
}

fs = import('fs')
glslang = find_program('glslangValidator', required: false)
glsl = configuration_data()
programs = []

foreach name, recipe : shaders
  text = ''
  sources = []
  macros = []
  foreach item : recipe
    if item.contains('=')
      text += '#define @0@\n'.format(item.replace('=', ' '))
      macros += item
    else
      sources += item
    endif
  endforeach
  foreach source : ['dialect.glsl'] + sources
    text += fs.read(source)
  endforeach
  glsl.set_quoted('GLSL_' + name, text.replace('\n', '\\n'))

  programs += name == 'BOX' ? [] : 'X (@0@)'.format(name)

  if glslang.found()
    test(name.to_lower(), find_program('check'), suite: 'glsl',
      args: [sources[-1].split('.')[-1], macros, files('dialect.glsl', sources)])
  endif
endforeach

glsl.set('GLASS_GL_PROGRAMS(X)', ' '.join(programs))
configure_file(output: 'glsl.h', configuration: glsl)
