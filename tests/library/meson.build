test('headers', python, args: files('test_headers.py'), suite: 'library')
if host_machine.cpu_family() == 'x86_64' and get_option('default_library') == 'shared'
  test('ABI', python, args: [files('abi.py'), libarbsl], suite: 'library')
endif
test('rules', executable('rules', 'rules.c', dependencies: [arbsl_dep, harness]),
  suite: 'library',
)

wrap_allocators = []
foreach name : [
  'aligned_alloc', 'arena_alloc', 'calloc', 'free', 'malloc', 'realloc', 'reallocarray', 'strdup',
  'strndup',
]
  wrap_allocators += '-Wl,--wrap=' + name
endforeach
failing_allocator = declare_dependency(
  sources: files('failing_allocator.c'),
  include_directories: include_directories('.'),
  link_args: wrap_allocators,
)
test('allocation failures',
  executable('allocation', 'allocation.c', 'sample.c',
    include_directories: includes,
    link_with: [libruntime, libcompiler, libutil],
    dependencies: [failing_allocator, harness, libm],
  ),
  suite: 'library',
  timeout: 300,
)

test('decimal comma', with_decimal_comma,
  args: executable('locale', 'locale.c', 'sample.c', dependencies: [arbsl_dep, harness]),
  suite: 'library',
)

test('numbers',
  executable('numbers', 'numbers.c', link_with: libutil, dependencies: [harness, libm]),
  suite: 'library',
)

test('arena',
  executable('arena', 'arena.c', link_with: libutil, dependencies: harness),
  suite: 'library',
)
