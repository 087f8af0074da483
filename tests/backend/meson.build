test('ARB code and refusals',
  executable('arb-test', 'arb.c', include_directories: includes, dependencies: arbsl_dep),
  suite: 'backend',
)
test('simplification',
  executable('simplify-test', 'simplify.c',
    include_directories: includes,
    link_with: [libcompiler, libutil],
    dependencies: libm,
  ),
  suite: 'backend',
)
test('JSON description', python, args: [files('description.py'), arbsl], suite: 'backend')
