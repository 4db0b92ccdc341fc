# One gst-check program for each file, with any further dependencies.
suites = {
  'testsrc': [],
}

foreach name, dependencies : suites
  test(name, executable(name, name + '.c', dependencies: [support_dep, dependencies]),
    env: test_env, depends: plugin, timeout: 600)
endforeach
