# Without GLFW, as in the 32-bit build, the clients can still draw through surfaceless EGL.
glfw = dependency('glfw3', required: false)
bench_window = declare_dependency(
  sources: files('window.c'),
  include_directories: include_directories('.'),
  compile_args: '-DHAS_GLFW=@0@'.format(glfw.found().to_int()),
  dependencies: [client_dependencies[0], glfw],
)

bench_client = executable('client', 'client.c', 'frames.c', 'inputs.c', 'values.c',
  include_directories: includes,
  link_with: libutil,
  dependencies: [bench_window, libm],
)

executable('scenes', 'scenes.c', 'frames.c', 'values.c',
  include_directories: includes,
  link_with: libutil,
  dependencies: [bench_window, libm],
)

executable('draws', 'draws.c', dependencies: [bench_window, libm])
executable('textures', 'textures.c', dependencies: [bench_window, libm])

executable('library-client', 'library_client.c', 'program.c', 'values.c',
  include_directories: includes,
  link_with: libutil,
  dependencies: [arbsl_dep, libm],
)

executable('generate', 'generate.c', 'program.c',
  include_directories: includes,
  link_with: [libruntime, libcompiler, libutil],
  dependencies: [libm, threads],
)
