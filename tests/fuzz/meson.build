fuzz_targets = {
  'preprocessor': {},
  'shader_test': {},
  'compiler': {'sources': get_option('fuzz') ? 'mutator.c' : [], 'dependencies': assembler_dep},
}
if has_layer
  fuzz_targets += {'gl_calls': {'dependencies': linked_layer}}
endif

foreach name, needs : fuzz_targets
  target = executable(name, name + '.c', needs.get('sources', []), get_option('fuzz') ? [] : 'replay.c',
    include_directories: includes,
    link_with: [libruntime, libcompiler, libutil],
    link_args: get_option('fuzz') ? '-fsanitize=fuzzer' : [],
    dependencies: [libm, needs.get('dependencies', [])],
  )
  inputs = meson.current_source_dir() / 'inputs' / name
  test('inputs of the @0@ fuzzer'.format(name), name == 'gl_calls' ? oldgl : target,
    args: name == 'gl_calls' ? [target, inputs] : inputs,
    env: {'ARBSL_SW': 'interp'},
    suite: 'fuzz',
    timeout: 120,
  )
endforeach
