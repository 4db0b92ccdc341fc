if not have_gl
  subdir_done()
endif

suites += [
  {'source': files('glcontext.c'), 'backends': gl_backends},
  {'source': files('glparity.c'),
    'backends': gl_backends + ('gl3' in gl_backends ? ['zink'] : [])},
  {'source': files('glpasses.c'), 'backends': gl_backends},
  {'source': files('glpipelines.c'), 'backends': gl_backends},
  {'source': files('gltextures.c'), 'backends': gl_backends},
]

# Without Xvfb this fails; it is not skipped.
test('glwindow', find_program('env'),
  args: ['GST_GL_WINDOW=x11', 'xvfb-run', '--auto-servernum', '--server-args=-screen 0 640x480x24',
    executable('glwindow', 'glwindow.c', dependencies: support_dep)],
  env: test_env, depends: plugin, timeout: 600)
