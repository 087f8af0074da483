# libGL.so.1 has a folder of its own, here and when installed, so that only a system that needs it
# has it on the library path. The sources are in ../loader.
drop_in_folder = layer_folder / 'drop-in'

# It only lends its name: `arbsl run` puts the real library there.
host_gl_stub = shared_library('stub', 'stub.c',
  link_args: '-Wl,-soname,' + host_gl_name,
)

drop_in_exports = meson.current_source_dir() / '../loader/drop_in.map'
drop_in = shared_library('GL',
  '../loader/drop_in.c', glx_sources, entry_points[0], entry_points[2],
  c_args: host_gl_option,
  include_directories: includes,
  dependencies: [libgl.partial_dependency(compile_args: true), x11, libdl, libm, threads],
  link_with: [liblayer, libunoffered, libruntime, libcompiler, libutil],
  link_args: [
    runtime_link_args,
    '-Wl,--version-script=' + drop_in_exports,
    '-Wl,--push-state,--no-as-needed,@0@,--pop-state'.format(host_gl_stub.full_path()),
  ],
  link_depends: [drop_in_exports, host_gl_stub],
  soversion: 1,
  install: true,
  install_dir: drop_in_folder,
  install_tag: 'layer',
)

# Meson would put the folder of a library that a test depends on into its LD_LIBRARY_PATH.
layer_libraries += custom_target(output: 'built', command: ['touch', '@OUTPUT@'], depends: drop_in)

gl_finder = executable('arbsl-find-gl', '../loader/drop_in_finder.c',
  c_args: [host_gl_option, '-DHAS_VENDORS=@0@'.format(has_layer.to_int())],
  include_directories: includes,
  dependencies: libdl,
  link_with: libutil,
  install: true,
  install_dir: drop_in_folder,
  install_tag: 'layer',
)
layer_libraries += gl_finder
