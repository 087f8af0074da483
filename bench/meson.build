bench_window = declare_dependency(
  sources: files('window.c'),
  include_directories: include_directories('.'),
  dependencies: client_dependencies,
)

bench_client = executable('client', 'client.c', 'inputs.c', 'values.c',
  include_directories: includes,
  link_with: libutil,
  dependencies: [bench_window, libm],
)

executable('draws', 'draws.c', dependencies: [bench_window, libm])
executable('textures', 'textures.c', dependencies: [bench_window, libm])

executable('library-client', 'library_client.c', 'values.c',
  include_directories: includes,
  link_with: libutil,
  dependencies: [arbsl_dep, libm],
)
