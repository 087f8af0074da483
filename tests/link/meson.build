link_test = executable('link-test', 'cases.c', 'errors.c', 'reflection.c', 'scale.c',
  dependencies: [arbsl_dep, harness, threads],
)
foreach group : ['errors', 'reflection', 'scale']
  test('link ' + group, link_test, args: 'test_' + group, suite: 'link')
endforeach
