wraps = []
foreach name : ['__sanitizer_cov_trace_pc', 'memcpy', 'memmove', 'memset', 'strlen']
  wraps += '-Wl,--wrap=' + name
endforeach
work = declare_dependency(
  link_with: static_library('work', 'work.c', c_args: [uncounted, '-fno-sanitize=all']),
  link_args: wraps,
)
if get_option('count_work')
  executable('arbsl-counted', 'work_report.c',
    objects: arbsl.extract_all_objects(recursive: false),
    link_with: [libruntime, libcompiler, libutil],
    dependencies: [libm, jansson, png, dependency('dl'), work],
  )
endif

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
    dependencies: [libm, work, needs.get('dependencies', [])],
  )
  inputs = meson.current_source_dir() / 'inputs' / name
  test('inputs of the @0@ fuzzer'.format(name), name == 'gl_calls' ? oldgl : target,
    args: name == 'gl_calls' ? [target, inputs] : inputs,
    env: {'ARBSL_SW': 'interp'},
    suite: 'fuzz',
    timeout: 120,
  )
endforeach
