shader_runner = declare_dependency(
  link_with: [
    static_library('shader-runner',
      'commands.c', 'fixed_function.c', 'runner.c', 'script.c', 'textures.c',
      include_directories: includes,
    ),
    libutil,
  ],
  include_directories: [includes, include_directories('.')],
  dependencies: [arbsl_dep, libm],
)
run_shader_tests = files('run.py')

cpu_runner = executable('cpu-runner', 'cpu.c', dependencies: shader_runner)
language_env = {'XDG_CACHE_HOME': meson.current_build_dir()}

test('compiler verdicts', python, args: [files('verdicts.py'), arbsl], suite: 'language', timeout: 600)
foreach run : [
  ['interp', '--list=own'],
  ['interp', '--list=execute'],
  ['interp', '--list=execute', '--list=classic', '--per-lane'],
  ['jit', '--list=own'],
  ['jit', '--list=execute', '--list=classic', '--per-lane'],
  ['native', '--list=own', '--every=3'],
  ['native', '--list=execute', '--every=29', '--per-lane'],
]
  test(' '.join(run), python, args: [run_shader_tests, cpu_runner, run],
    env: language_env, suite: 'language', timeout: 600)
endforeach

if has_layer
  mesa_runner = executable('mesa-runner', 'mesa.c', 'opengl.c',
    dependencies: [shader_runner, client_dependencies],
  )
  test('own, mesa', python, args: [run_shader_tests, mesa_runner, 'mesa', '--list', 'own', '--every', '3'],
    env: {'ASAN_OPTIONS': 'detect_leaks=0'}, suite: 'language', timeout: 600)
endif
