frontend_test = executable('frontend-test',
  'accepted.c', 'harness.c', 'lenient.c', 'limits.c', 'options.c', 'preprocessor.c', 'rejected.c',
  'versions.c',
  include_directories: includes,
  dependencies: [arbsl_dep, threads],
)
foreach group : ['accepted', 'rejected', 'preprocessor', 'options', 'limits', 'versions', 'lenient']
  test('frontend ' + group, frontend_test, args: group, suite: 'frontend', timeout: 120)
endforeach
