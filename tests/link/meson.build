link_test = executable('link-test', 'errors.c', 'harness.c', 'reflection.c', 'scale.c',
  include_directories: includes,
  dependencies: [arbsl_dep, threads],
)
foreach group : ['errors', 'reflection', 'scale']
  test('link ' + group, link_test, args: group, suite: 'link')
endforeach
