host_description = files('host/description.c', 'host/drivers.c', 'host/features.c')

fs = import('fs')
layer_option = get_option('layer')
registry = get_option('gl_xml')
layer_option = layer_option.require(fs.is_file(registry),
  error_message: 'The layer needs ' + registry,
)
has_layer = layer_option.allowed()
# Without libglvnd, this is all that there is of the layer.
has_drop_in = false
if not is_windows
  glvnd = dependency('libglvnd', required: layer_option)
  libgl = dependency('gl', required: layer_option)
  libegl = dependency('egl', required: layer_option)
  x11 = dependency('x11', required: layer_option)
  has_drop_in = has_layer and libgl.found() and x11.found()
  has_layer = has_drop_in and glvnd.found() and libegl.found()
endif
host_gl_name = 'libGL_arbsl_host.so.1'
host_gl_option = '-DHOST_GL_NAME="@0@"'.format(host_gl_name)
if not (has_layer or has_drop_in)
  subdir_done()
endif

layer_sources = host_description + files(
  'array_pointers.c',
  'attribute_stacks.c',
  'context.c',
  'debug/labels.c',
  'debug/messages.c',
  'dispatch.c',
  'draw/aliases.c',
  'draw/attributes.c',
  'draw/clip_vertex.c',
  'draw/commands.c',
  'draw/draw.c',
  'draw/elements.c',
  'draw/environments.c',
  'draw/evaluator.c',
  'draw/fixed_fragment.c',
  'draw/fixed_vertex.c',
  'draw/internal_fragment.c',
  'draw/generics.c',
  'draw/host_program.c',
  'draw/host_state.c',
  'draw/instances.c',
  'draw/levels.c',
  'draw/lookups.c',
  'draw/mesa_faults.c',
  'draw/own_operands.c',
  'draw/own_parameters.c',
  'draw/own_programs.c',
  'draw/own_statements.c',
  'draw/own_vertex.c',
  'draw/parameters.c',
  'draw/passes.c',
  'draw/repeats.c',
  'draw/sampling.c',
  'draw/spare_unit.c',
  'draw/split.c',
  'draw/staging.c',
  'draw/internal_shader.c',
  'draw/state_uniforms.c',
  'draw/steadiness.c',
  'draw/variant.c',
  'draw/variant_cache.c',
  'draw/vertices.c',
  'es/commands.c',
  'es/etc1.c',
  'es/formats.c',
  'es/framebuffers.c',
  'es/textures.c',
  'fallback/clipping.c',
  'fallback/copy.c',
  'fallback/dashes.c',
  'fallback/fallback.c',
  'fallback/fragments.c',
  'fallback/geometry.c',
  'fallback/gradients.c',
  'fallback/handover.c',
  'fallback/shadow_copy.c',
  'fallback/passes.c',
  'fallback/pixels.c',
  'fallback/quads.c',
  'fallback/raster_state.c',
  'fallback/remesh.c',
  'fallback/sprites.c',
  'fallback/stage.c',
  'fallback/vertices.c',
  'framebuffer/access.c',
  'framebuffer/blit.c',
  'framebuffer/buffers.c',
  'framebuffer/objects.c',
  'framebuffer/paint.c',
  'framebuffer/pbuffers.c',
  'framebuffer/renderbuffers.c',
  'framebuffer/status.c',
  'host/functions.c',
  'host/names.c',
  'host/verdict.c',
  'list/names.c',
  'list/record.c',
  'list/replay.c',
  'loader/loader.c',
  'loader/pbuffers.c',
  'multipass/passes.c',
  'multipass/targets.c',
  'object/buffer.c',
  'object/names.c',
  'object/query.c',
  'object/sync.c',
  'caps.c',
  'pixel/commands.c',
  'pixel/depth_stencil.c',
  'pixel/store.c',
  'pixel/transfer.c',
  'promoted.c',
  'query.c',
  'robustness.c',
  'settings.c',
  'shader/compile.c',
  'shader/executable.c',
  'shader/link.c',
  'shader/object.c',
  'shader/program.c',
  'shader/query.c',
  'shader/uniform.c',
  'stencil.c',
  'table.c',
  'texture/blocks.c',
  'texture/commands.c',
  'texture/formats.c',
  'texture/images.c',
  'texture/levels.c',
  'texture/mipmaps.c',
  'texture/objects.c',
  'texture/padding.c',
  'texture/parameters.c',
  'texture/queries.c',
  'texture/resample.c',
  'texture/texels.c',
  'texture/view.c',
  'vertex_array.c',
)

entry_points = custom_target('entry_points',
  input: layer_sources,
  output: ['entry_points.h', 'entry_points.c']
    + (is_windows ? ['opengl32.def'] : ['drop_in_exports.c', 'unoffered.c']),
  command: [
    find_program('python3'), '-B', files('generate/main.py'),
    is_windows ? ['--windows', '@OUTPUT2@'] : ['--drop-in', '@OUTPUT2@', '--unoffered', '@OUTPUT3@'],
    registry, '@OUTPUT0@', '@OUTPUT1@', '@INPUT@',
  ],
  depend_files: files(
    'generate/api.py', 'generate/drop_in.py', 'generate/entries.py', 'generate/registry.py',
    'generate/unoffered.py', 'generate/windows.py',
  ),
)

liblayer = static_library('layer', layer_sources, entry_points[0], entry_points[1],
  include_directories: includes,
  dependencies: threads,
  gnu_symbol_visibility: 'hidden',
)

if is_windows
  opengl32 = shared_module('opengl32',
    'loader/wgl_contexts.c',
    'loader/wgl_extensions.c',
    'loader/wgl_fonts.c',
    'loader/wgl_formats.c',
    'loader/wgl_outlines.c',
    'loader/wgl_pbuffers.c',
    'loader/wgl_settings.c',
    'loader/wgl_system.c',
    entry_points[0],
    include_directories: includes,
    dependencies: libm,
    link_with: [liblayer, libruntime, libcompiler, libutil],
    link_args: [runtime_link_args, '-Wl,--enable-stdcall-fixup', entry_points[2].full_path()],
    link_depends: entry_points[2],
    name_prefix: '',
    install: true,
    install_dir: get_option('bindir'),
  )
  layer_libraries = [opengl32]
  install_data('loader/arbsl.ini', install_dir: get_option('bindir'))
  subdir_done()
endif

# Thousands of functions that hardly ever run are not worth the optimiser's time.
libunoffered = static_library('unoffered', entry_points[3],
  include_directories: includes,
  override_options: ['optimization=0', 'debug=false', 'b_sanitize=none'],
)
lookup_sources = files('loader/lookup.c')
glx_sources = lookup_sources + files(
  'loader/glx.c',
  'loader/glx_configs.c',
  'loader/glx_pbuffers.c',
  'loader/x_server.c',
)
# It is loaded into programs that have no sanitizer's runtime.
layer_preload = shared_module('arbsl-preload', 'loader/preload.c',
  dependencies: libdl,
  override_options: 'b_sanitize=none',
  install: true,
  install_dir: layer_folder,
  install_tag: 'layer',
)
layer_libraries = [layer_preload]
subdir('drop-in')
if not has_layer
  subdir_done()
endif

exports = meson.current_source_dir() / 'loader/exports.map'
foreach name, loader : {
  'GLX_arbsl': {'sources': ['loader/glx_vendor.c', glx_sources], 'dependencies': [x11]},
  'EGL_arbsl': {'sources': ['loader/egl.c', 'loader/egl_pbuffers.c', lookup_sources],
                'dependencies': []},
}
  layer_libraries += shared_library(name, loader['sources'], entry_points[0],
    include_directories: includes,
    dependencies: [glvnd, libdl, libm, threads, loader['dependencies']],
    link_with: [liblayer, libunoffered, libruntime, libcompiler, libutil],
    link_args: [runtime_link_args, '-Wl,--version-script=' + exports],
    link_depends: [exports, gl_finder], # without which `arbsl run` would not find it
    soversion: 0,
    install: true,
    install_dir: layer_folder,
    install_tag: 'layer',
  )
endforeach

layer_libraries += fs.copyfile('loader/arbsl.json',
  install: true,
  install_dir: layer_folder,
  install_tag: 'layer',
)
