# scripts/test-builds runs test_builds.py, which is slow.
foreach name : png.found() ? ['installed', 'manual'] : ['installed']
  test(name, python, args: ['-m', 'unittest', 'test_' + name],
    env: {'ARBSL_BUILD': meson.project_build_root(),
          'PYTHONPATH': ':'.join(meson.current_source_dir(), meson.current_source_dir() / '../cli')},
    suite: 'install',
    timeout: 300,
  )
endforeach
