libdrm = dependency('libdrm', required: get_option('demos'))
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

fakegpu_parts = [
  arbsl,
  bench_client,
  fake_device,
  judge,
  layer_libraries,
  heap_margin_library,
  executable('load', 'load.c',
    include_directories: includes,
    link_with: libutil,
    dependencies: bench_window,
  ),
  executable('scenes', 'scenes.c',
    include_directories: [includes, include_directories('../gl')],
    link_with: gl_harness,
    dependencies: [epoxy, libm, x11],
  ),
]
