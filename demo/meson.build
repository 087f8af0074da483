demo = executable('demo', 'demo.c',
  c_args: '-DDEMO_FOLDER="@0@"'.format(meson.current_source_dir()),
  include_directories: includes,
  link_with: libutil,
  dependencies: [client_dependencies, dependency('libpng', required: get_option('demos'), disabler: true)],
)
