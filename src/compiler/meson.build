compiler_sources = files(
  'compiler.c',
  'interface.c',
  'operations.c',
  'preprocessed.c',
  'program.c',
  'shader.c',
  'source.c',
  'std140.c',
  'types.c',
)
subdir('glsl')
subdir('tree')
subdir('ssa')
subdir('arb')
subdir('simd')
subdir('c')
subdir('hlsl')

libcompiler = static_library('compiler', compiler_sources,
  include_directories: includes,
  gnu_symbol_visibility: 'hidden',
)
