# Each shader: its file, then its macros.
shaders = {
  'BOX': ['box.vert', 'VERTEX=1'],
  'CONVOLVE_2': ['convolve.frag', 'TAPS=2'],
  'CONVOLVE_3': ['convolve.frag', 'TAPS=3'],
  'CONVOLVE_4': ['convolve.frag', 'TAPS=4'],
  'CONVOLVE_6': ['convolve.frag', 'TAPS=6'],
  'CONVOLVE_8': ['convolve.frag', 'TAPS=8'],
  'CONVOLVE_12': ['convolve.frag', 'TAPS=12'],
  'CONVOLVE_16': ['convolve.frag', 'TAPS=16'],
  'FACE': ['face.frag'],
  'FACE_DETAIL': ['face.frag', 'DETAIL=1'],
  'FACE_LINE': ['face.frag', 'DETAIL=1', 'LINE=1'],
  'PANE': ['pane.frag'],
  'PANE_PLAIN': ['pane.frag', 'PLAIN=1'],
  'PANE_MERGED': ['pane.frag', 'MEMBERS=16'],
  'PANE_SDF': ['pane.frag', 'SDF=1'],
  'COPY': ['copy.frag'],
  'DIM': ['dim.frag'],
  'SPRITE': ['sprite.frag'],
  'PROBE': ['probe.frag'],
  'FIELDS': ['fields.frag'],
  'BANDS_SPLIT': ['bands.frag'],
  'BANDS_JOIN': ['bands.frag', 'JOIN=1'],
  'UNPACK': ['unpack.frag'],
  'MERGE_LUMA': ['merge.frag'],
  'MERGE_CHROMA': ['merge.frag', 'CHROMA=1'],
}

fs = import('fs')
glslang = find_program('glslangValidator', required: false)
glsl = configuration_data()

foreach name, recipe : shaders
  text = ''
  macros = []
  foreach macro : recipe
    if macro.contains('=')
      text += '#define @0@\n'.format(macro.replace('=', ' '))
      macros += macro
    endif
  endforeach
  text += fs.read('dialect.glsl') + fs.read(recipe[0])
  glsl.set_quoted('GLSL_' + name, text.replace('\n', '\\n'))

  if glslang.found()
    test(name.to_lower(), find_program('check'), args: [files(recipe[0]), macros], suite: 'glsl')
  endif
endforeach

configure_file(output: 'glsl.h', configuration: glsl)
