registry_tables = []
foreach table : ['functions', 'enums', 'screens']
  registry_tables += custom_target(
    command: [find_program('list_registry.py'), table, registry, files('features.c')],
    output: table + '.inc',
    capture: true,
  )
endforeach
setters = custom_target(
  command: [find_program('list_setters.py'), registry],
  output: 'setters.inc',
  capture: true,
)

# Unoptimised, as thousands of traps take long to optimise and never run.
oldgl_code = static_library('oldgl',
  'aliases.c', 'chips.c', 'enums.c', 'features.c', 'measure.c', 'memory.c', 'pbuffers.c',
  'projection.c', 'traps.c', 'vendor.c', registry_tables, setters,
  dependencies: x11,
  c_args: uncounted,
  include_directories: includes,
  gnu_symbol_visibility: 'hidden',
  override_options: ['optimization=0'],
)
oldgl_libraries = []
foreach api : ['GLX', 'EGL']
  oldgl_libraries += shared_library(api + '_oldgl',
    link_whole: oldgl_code,
    dependencies: x11,
    soversion: 0,
  )
endforeach

preloaded = []
if get_option('b_sanitize').contains('address') and not get_option('fuzz')
  runtime = run_command(cc.cmd_array(), '-print-file-name=libasan.so', check: true)
  preloaded += runtime.stdout().strip()
endif
oldgl_settings = {
  'folder': meson.current_build_dir(),
  'preloaded': ':'.join(preloaded),
  'leaks': meson.current_source_dir() / 'leaks.txt',
}
configure_file(input: 'oldgl.json.in', output: '@BASENAME@', configuration: oldgl_settings)

# Runs its arguments on the driver.
oldgl = find_program(
  configure_file(input: 'oldgl.in', output: '@BASENAME@', configuration: oldgl_settings),
)

strictness = executable('driver-strictness', 'strictness.c',
  dependencies: [dependency('dl'), harness, libegl, libgl, x11],
)
foreach api : ['glx', 'egl']
  test('driver strictness ' + api, oldgl,
    args: [strictness, api],
    env: {'OLDGL_CHIP': 'gma'},
    depends: oldgl_libraries,
    suite: 'driver',
  )
endforeach
