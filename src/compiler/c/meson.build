# Emitted C starts with the headers that the interpreter is built from.
prelude = ''
foreach header : ['batch.h', 'arrays.h', 'vector.h', 'steps.h', 'execute.h']
  prelude += import('fs').read('..' / 'simd' / header).replace('#include', '// Above:') + '\n'
endforeach
prelude = prelude.replace('\\', '\\\\').replace('"', '\\"').replace('\n', '\\n')

compiler_sources += files('emit.c', 'preshader.c', 'translate.c')
compiler_sources += configure_file(
  input: 'prelude.c.in',
  output: 'prelude.c',
  configuration: {'TEXT': prelude},
)
