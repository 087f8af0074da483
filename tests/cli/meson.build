run_stages = executable('run-stages', 'run_stages.c', dependencies: assembler_dep)

cli_tests = [
  'usage', 'compile', 'files', 'include', 'passes', 'stages', 'render_inputs', 'limits', 'dumps',
]
if has_layer
  cli_tests += 'run'
  if not is_disabler(demo)
    cli_tests += 'programs'
  endif
endif

cli_test_env = {'ARBSL_BUILD': meson.project_build_root(), 'PYTHONPATH': meson.current_source_dir()}
foreach name : cli_tests
  test(name, python, args: ['-m', 'unittest', 'test_' + name],
    env: cli_test_env, depends: [arbsl, run_stages], suite: 'cli',
    timeout: name == 'limits' ? 3600 : 600)
endforeach
test('compile, with a decimal comma', with_decimal_comma,
  args: [python.full_path(), '-m', 'unittest', 'test_compile'],
  env: cli_test_env, suite: 'cli', timeout: 600)
