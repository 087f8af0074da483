libassembler = static_library('assembler',
  'assemble.c',
  'bindings.c',
  'declarations.c',
  'execute.c',
  'instructions.c',
  'numbers.c',
  'opcodes.c',
  'operands.c',
  'resources.c',
  'scan.c',
  include_directories: includes,
)
assembler_dep = declare_dependency(
  include_directories: includes,
  link_with: [libassembler, libruntime, libcompiler, libutil],
  dependencies: [libm, threads],
)

epoxy = dependency('epoxy', required: get_option('demos'), disabler: true)
driver_sources = files('driver.c', 'driver_setup.c', 'textures.c')
differential = executable('assembler-differential',
  'differential.c', 'interpreted.c', 'reference.c', 'scene.c', 'state.c', driver_sources,
  dependencies: [assembler_dep, epoxy],
)
calibration = executable('assembler-calibration', 'calibration.c', driver_sources,
  dependencies: [assembler_dep, epoxy],
)

test('the NV options and the limits',
  executable('assembler-language', 'language.c', dependencies: [assembler_dep, harness]),
  suite: 'assembler',
)

test('lookups that the host cannot do',
  executable('assembler-lookups', 'lookups.c', 'textures.c',
    dependencies: [assembler_dep, harness]),
  suite: 'assembler',
  timeout: 300,
)

# Mesa leaks, and softpipe loads programs fastest.
on_mesa = {'GALLIUM_DRIVER': 'softpipe', 'ASAN_OPTIONS': 'detect_leaks=0'}
test('calibration against Mesa', calibration, args: 'Mesa', env: on_mesa, suite: 'assembler', timeout: 300)

sample = [files('run.py'), '--build', meson.project_build_root(), '--set=own', '--set=piglit', '--set=random']
test('emitted programs in the interpreter', python,
  args: [sample, '--set=workloads', '--every=23', '--target=arb', '--target=nv30', '--target=nv40'],
  depends: differential,
  suite: 'assembler',
  timeout: 900,
)
# Each chip's cost model selects other instructions.
test('emitted programs for each chip', python,
  args: [sample, '--set=workloads', '--every=61',
    '--target=i915', '--target=gma', '--target=r300', '--target=r400', '--target=r500'],
  depends: differential,
  suite: 'assembler',
  timeout: 900,
)
test('emitted programs on Mesa', python,
  args: [sample, '--every=47', '--driver=Mesa', '--target=arb'],
  depends: differential,
  env: on_mesa,
  suite: 'assembler',
  timeout: 900,
)
