if is_windows
  system_sources = ['probe.c', 'windows/info.c', 'windows/run.c', host_description]
  system_options = []
else
  installed_layer_folder = run_command(
    'realpath', '--canonicalize-missing', '--no-symlinks',
    '--relative-to', get_option('prefix') / get_option('bindir'), get_option('prefix') / layer_folder,
    check: true,
  ).stdout().strip()
  system_sources = [
    'posix/builds.c', 'posix/drop_in.c', 'posix/info.c', 'posix/layer.c', 'posix/links.c',
    'posix/run.c',
  ]
  system_options = ['-DINSTALLED_LAYER_FOLDER="@0@"'.format(installed_layer_folder), host_gl_option]
endif

png = dependency('libpng', required: get_option('render'), static: is_windows)
jansson = dependency('jansson', required: get_option('json'), static: is_windows)
render_sources = ['render.c', 'render_png.c', 'render_shadertoy.c', 'render_texture.c']

# Linked statically, so that it starts fast and runs from any prefix.
arbsl = executable('arbsl',
  'batch.c',
  'build.c',
  'compile.c',
  'include.c',
  'input.c',
  'main.c',
  'messages.c',
  'output.c',
  'stages.c',
  'target_arb.c',
  'target_c.c',
  'target_hlsl.c',
  'uniforms.c',
  system_sources,
  jansson.found() ? 'description.c' : 'description_missing.c',
  png.found() ? render_sources : 'render_missing.c',
  c_args: system_options,
  include_directories: includes,
  link_with: [libruntime, libcompiler, libutil],
  dependencies: [libm, jansson, png, libdl],
  install: true,
)

if has_drop_in
  arbsl_probe = executable('arbsl-probe', 'posix/probe.c', 'probe.c', host_description,
    include_directories: includes,
    c_args: '-DHAS_VENDORS=@0@'.format(has_layer.to_int()),
    dependencies: [libgl, x11, has_layer ? libegl : []],
    install: true,
    install_dir: layer_folder,
  )
endif
