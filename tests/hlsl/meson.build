test('hlsl library',
  executable('hlsl-library', 'library.c',
    dependencies: [arbsl_dep, harness, threads], link_with: libutil),
  suite: 'hlsl',
)

opengl_executor = executable('opengl-executor', 'executor/main.c', 'executor/opengl.c',
  dependencies: client_dependencies,
)

script_runner = executable('script-runner', 'script_runner.c', dependencies: shader_runner)

# Samples. scripts/test-direct3d runs everything, by the other route.
foreach name, options : {
  'hlsl11, own' : ['--list', 'own', '--match', '/shaders/(?!long-run)'],
  'hlsl11, lookups and blocks' : ['--list', 'own', '--match', '/(lookups|std140)-', '--every', '7'],
  'hlsl11, piglit' : ['--list', 'classic', '--list', 'execute', '--every', '101'],
  'hlsl9, own, upright' : ['--model', '3', '--list', 'own', '--match', 'hlsl/', '--upright'],
  'hlsl9, piglit' : ['--model', '3', '--list', 'classic', '--every', '101'],
}
  test(name, python, args: [files('run.py'), meson.project_build_root(), options],
    depends: [arbsl, opengl_executor, script_runner],
    env: {'ASAN_OPTIONS': 'detect_leaks=0'},
    suite: 'hlsl', timeout: 900)
endforeach
