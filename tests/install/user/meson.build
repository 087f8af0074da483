# A project that has arbsl in subprojects/, and uses both the library and the command.
project('user', 'cpp')

executable('user', 'user.cpp', dependencies: dependency('arbsl'))

custom_target(
  input: 'tint.frag',
  output: ['tint.fp', 'tint.json'],
  command: [find_program('arbsl'), 'compile', '-o', '@OUTDIR@', '@INPUT@'],
  build_by_default: true,
)
