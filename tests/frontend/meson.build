frontend_test = executable('frontend-test',
  'accepted.c', 'cases.c', 'lenient.c', 'limits.c', 'options.c', 'preprocessor.c', 'rejected.c',
  'versions.c',
  dependencies: [arbsl_dep, harness, threads],
)
foreach group : ['accepted', 'rejected', 'preprocessor', 'options', 'limits', 'versions', 'lenient']
  test('frontend ' + group, frontend_test, args: 'test_' + group, suite: 'frontend', timeout: 120)
endforeach
