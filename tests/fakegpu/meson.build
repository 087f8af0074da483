# Only its headers are used, and those serve the 32-bit build too.
libdrm = dependency('libdrm', required: get_option('demos'), native: true)
if not libdrm.found() or is_disabler(bench_client)
  subdir_done()
endif

# Not sanitized, as it is loaded into any program.
fake_device = shared_module('fakegpu', 'device.c', 'kernel.c',
  include_directories: includes,
  dependencies: libdrm.partial_dependency(compile_args: true),
  c_args: '-fno-sanitize=all',
  link_args: '-fno-sanitize=all',
)
judge = shared_module('EGL_judge', 'judge.c', 'listen.c',
  include_directories: includes,
  gnu_symbol_visibility: 'hidden',
)
fakegpu_settings = {'folder': meson.current_build_dir(), 'preloaded': ':'.join(preloaded)}
configure_file(input: 'judge.json.in', output: '@BASENAME@', configuration: fakegpu_settings)
configure_file(input: 'fakegpu.in', output: '@BASENAME@', configuration: fakegpu_settings)

# A build without GLFW has the device for the benchmark alone.
if not glfw.found()
  subdir_done()
endif

fakegpu_parts = [
  arbsl,
  arbsl_probe,
  bench_client,
  fake_device,
  judge,
  layer_libraries,
  executable('load', 'load.c',
    include_directories: includes,
    link_with: libutil,
    dependencies: bench_window,
  ),
  executable('scenes', 'scenes.c',
    include_directories: [includes, include_directories('../gl')],
    link_with: gl_fixture,
    dependencies: [epoxy, libm, x11],
  ),
]

test('real drivers', python,
  args: ['-m', 'unittest', 'test_drivers'],
  env: {'ARBSL_BUILD': meson.project_build_root(), 'PYTHONPATH': meson.current_source_dir()},
  depends: fakegpu_parts,
  suite: 'fakegpu',
  timeout: 900,
)

# The rest tries the compiler's output, and the sanitizers have other tests of that.
if get_option('b_sanitize') != 'none'
  subdir_done()
endif

own_programs = []
foreach folder : [
  'bench/workloads', 'tests/assembler/shaders', 'tests/fakegpu/shaders', 'tests/piglit/shaders',
]
  own_programs += meson.project_source_root() / folder
endforeach
foreach name, arguments : {'through the layer': [], 'offline': ['--offline']}
  test('verdicts ' + name, python,
    args: [files('verdicts.py'), '--build', meson.project_build_root(), '--random=24', arguments,
           own_programs],
    depends: fakegpu_parts,
    suite: 'fakegpu',
    timeout: 900,
  )
endforeach

# The fake device draws nothing, so each chip's code is seen on the test driver.
folders = []
foreach folder : own_programs
  folders += '--corpus=' + folder
endforeach
test('pictures under each profile', python,
  args: [meson.project_source_root() / 'bench/pictures.py', '--build', meson.project_build_root(),
         folders],
  depends: [arbsl, bench_client, layer_libraries, oldgl_libraries],
  suite: 'fakegpu',
  timeout: 900,
)
