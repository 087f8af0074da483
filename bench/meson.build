executable('client', 'client.c', 'inputs.c', 'values.c', 'window.c',
  include_directories: includes,
  link_with: libutil,
  dependencies: [client_dependencies, libm],
)

executable('draws', 'draws.c', 'window.c', dependencies: [client_dependencies, libm])

executable('library-client', 'library_client.c', 'values.c',
  include_directories: includes,
  link_with: libutil,
  dependencies: [arbsl_dep, libm],
)
