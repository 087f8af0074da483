runtime_test = executable('runtime-test',
  'arrays.c',
  'control_flow.c',
  'executable_memory.c',
  'indices.c',
  'integers.c',
  'kernels.c',
  'maths.c',
  'reference_sampler.c',
  'sampler.c',
  'streams.c',
  dependencies: [arbsl_dep, harness, libm, threads],
)

# On a CPU that lacks an instruction set, its tests run the widest one that it has.
foreach isa : isa_options.keys()
  foreach group : ['arrays', 'control_flow', 'indices', 'integers', 'maths', 'sampler', 'streams']
    test('@0@, @1@'.format(group, isa), runtime_test, args: 'test_' + group,
      suite: 'runtime', timeout: 300,
      env: {'ARBSL_ISA': isa, 'ARBSL_THREADS': '3', 'XDG_CACHE_HOME': meson.current_build_dir()})
  endforeach
endforeach

test('executable memory', runtime_test, args: 'test_executable_memory', suite: 'runtime')

test('broken plans',
  executable('broken-plans', 'broken_plans.c',
    link_with: [libruntime, libcompiler, libutil],
    dependencies: [harness, libm, threads],
  ),
  suite: 'runtime',
)

# qemu-user 7.2 aborts when the child of a process with threads starts one.
if not meson.is_cross_build()
  test('fork', runtime_test, args: 'test_fork', suite: 'runtime',
    env: {'ARBSL_THREADS': '3', 'XDG_CACHE_HOME': meson.current_build_dir()})
endif

runtime_test_env = environment({'ARBSL_BUILD': meson.project_build_root()})
runtime_test_env.set('PYTHONPATH', meson.current_source_dir(), meson.current_source_dir() / '../cli')
if host_machine.cpu_family().startswith('x86')
  test('generated code against the interpreter', python,
    args: [files('../random/compare_tiers.py'), meson.project_build_root(),
      meson.project_source_root() / 'bench/workloads'],
    depends: executable('compare-tiers', 'compare_tiers.c', '../../bench/program.c',
      include_directories: [includes, include_directories('../../bench')],
      link_with: [libruntime, libcompiler, libutil],
      dependencies: [libm, threads],
    ),
    suite: 'runtime',
    timeout: 900,
  )
  test('encoder', python, args: ['-m', 'unittest', 'test_encoder'], env: runtime_test_env,
    depends: executable('list-instructions', 'list_instructions.c',
      include_directories: includes,
      link_with: libruntime,
    ),
    suite: 'runtime',
    timeout: 300,
  )
endif
foreach name : png.found() ? ['cache', 'c_target', 'render'] : ['c_target']
  test(name, python, args: ['-m', 'unittest', 'test_' + name],
    env: runtime_test_env, depends: arbsl, suite: 'runtime', timeout: 600)
endforeach
