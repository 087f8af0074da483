test('ARB code and refusals',
  executable('arb-test', 'arb.c', dependencies: [arbsl_dep, harness]),
  suite: 'backend',
)
test('simplification',
  executable('simplify-test', 'simplify.c',
    link_with: [libcompiler, libutil],
    dependencies: [harness, libm],
  ),
  suite: 'backend',
)
test('JSON description', python, args: [files('description.py'), arbsl], suite: 'backend')
