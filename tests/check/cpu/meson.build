suites += [
  {'source': files('formats.c')},
  {'source': files('hdr.c')},
  {'source': files('kernels.c'), 'backends': ['cpu'], 'dependencies': cpu_dep},
  {'source': files('oracle.c'), 'backends': ['cpu']},
]

# ORC's backup C must give the bits of the code that ORC generates.
foreach suite : ['kernels', 'oracle']
  reruns += {'name': suite + '-orc-backup', 'of': suite, 'suite': 'orc-backup',
    'env': {'ORC_CODE': 'backup', 'GST_CHECKS': 'fast_kernels_*,every_kernel_set_*'}}
endforeach
