random_draw = executable('random-draw', 'draw.c',
  include_directories: includes,
  link_with: libutil,
  dependencies: client_dependencies,
)

arb = 'ARBSL_BACKEND=arb'
interpreter = 'ARBSL_BACKEND=sw,ARBSL_SW=interp'
jit = 'ARBSL_BACKEND=sw,ARBSL_SW=jit'
narrow_jit = jit + ',ARBSL_ISA=baseline'
native = 'ARBSL_BACKEND=sw,ARBSL_SW=native'
foreach name, arguments : {
  '100 large programs': [arb, interpreter, jit, '--count=100'],
  '100 more large programs': [arb, interpreter, narrow_jit, '--first=100', '--count=100'],
  '50 large programs in several passes': ['OLDGL_CHIP=r300', 'OLDGL_CHIP=gma', '--count=50'],
  '10 large programs as native code': [native, '--count=10'],
  '240 small programs': [arb, interpreter, jit, native, '--count=15', '--parts=16'],
}
  test(name, python,
    args: [files('compare.py'), meson.project_build_root(), arguments],
    depends: [random_draw, arbsl, layer_libraries, oldgl_libraries],
    suite: 'random',
    timeout: 900,
  )
endforeach
