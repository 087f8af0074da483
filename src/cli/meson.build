installed_layer_folder = run_command(
  'realpath', '--canonicalize-missing', '--no-symlinks',
  '--relative-to', get_option('prefix') / get_option('bindir'), get_option('prefix') / layer_folder,
  check: true,
).stdout().strip()

png = dependency('libpng', required: get_option('render'))
jansson = dependency('jansson', required: get_option('json'))
render_sources = ['render.c', 'render_png.c', 'render_shadertoy.c', 'render_texture.c']

# Linked statically, so that it starts fast and runs from any prefix.
arbsl = executable('arbsl',
  'batch.c',
  'build.c',
  'compile.c',
  'include.c',
  'info.c',
  'input.c',
  'layer.c',
  'main.c',
  'messages.c',
  'output.c',
  'run.c',
  'stages.c',
  'target_arb.c',
  'target_c.c',
  'target_hlsl.c',
  'uniforms.c',
  jansson.found() ? 'description.c' : 'description_missing.c',
  png.found() ? render_sources : 'render_missing.c',
  c_args: '-DINSTALLED_LAYER_FOLDER="@0@"'.format(installed_layer_folder),
  include_directories: includes,
  link_with: [libruntime, libcompiler, libutil],
  dependencies: [libm, jansson, png, dependency('dl')],
  install: true,
)

if has_layer
  arbsl_probe = executable('arbsl-probe', 'probe.c', host_description,
    include_directories: includes,
    dependencies: [libgl, libegl, x11],
    install: true,
    install_dir: layer_folder,
  )
endif
