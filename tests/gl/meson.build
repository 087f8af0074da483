epoxy = dependency('epoxy', required: get_option('demos'), disabler: true)
gl_fixture = static_library('gl-fixture', 'fixture.c', 'routes.c', 'surface.c', 'targets.c',
  dependencies: [epoxy, harness, x11],
)

# Mesa 22.3's llvmpipe crashes by itself when contexts on several threads use textures.
thread_safe_driver = 'GALLIUM_DRIVER=softpipe'

gl_settings = {
  'fallback_parts': 'ARBSL_THREADS=3', # one thread uploads all at once
  'threads': thread_safe_driver,
}

gl_programs = {}
foreach name : [
  'aliases',
  'clipping',
  'contexts',
  'debug_output',
  'derivatives',
  'dumps',
  'embedded',
  'embedded_rules',
  'emulation',
  'extensions',
  'fallback_drawing',
  'fallback_overlaps',
  'fallback_parts',
  'fallback_rectangles',
  'fallback_state',
  'fetches',
  'internal_shaders',
  'invariance',
  'languages',
  'levels',
  'lists',
  'manners',
  'objects',
  'own_programs',
  'own_vertex',
  'sprites',
  'state_uniforms',
  'stray_elements',
  'texture_sizes',
  'threads',
  'undefined_values',
  'uniform_calls',
  'unix',
  'variants',
  'varyings',
  'vertex_arrays',
  'vertices',
]
  program = executable('gl-' + name, name + '.c',
    include_directories: includes,
    link_with: gl_fixture,
    dependencies: [epoxy, libm, threads, x11],
  )
  gl_programs += {name: program}
  foreach run : [['glx', []], ['egl', ['OLDGL_ALIAS=1']], ['glx', ['OLDGL_CHIP=gma']]]
    test(' '.join('gl', name, run), oldgl,
      args: [arbsl, 'run', program, run[0]],
      env: [run[1], gl_settings.get(name, [])],
      depends: [layer_libraries, oldgl_libraries],
      suite: 'gl',
    )
  endforeach
endforeach

# libepoxy finds functions in ways of its own.
foreach name : ['contexts', 'objects']
  test('gl @0@, through the drop-in'.format(name), oldgl,
    args: [arbsl, 'run', gl_programs[name], 'glx'],
    env: ['ARBSL_HOST_GL=libGL.so.1', 'XDG_RUNTIME_DIR=' + meson.current_build_dir()],
    depends: [layer_libraries, oldgl_libraries],
    suite: 'gl',
  )
endforeach

# What the layer emulates, on hosts that lack it in several combinations.
gma = 'OLDGL_CHIP=gma'
hosts = {
  'default': ['glx', []],
  'bare': ['glx', ['OLDGL_BARE=1']],
  'gma': ['egl', [gma]],
  'gma, on the CPU': ['glx', [gma, 'ARBSL_BACKEND=sw', 'ARBSL_SW=interp']],
  'OpenGL 1.3': ['glx', [
    gma,
    'OLDGL_VERSION=1.3',
    'OLDGL_WITHOUT=GL_ARB_vertex_buffer_object GL_EXT_stencil_two_side',
  ]],
  'powers of two': ['egl', [
    'OLDGL_WITHOUT=GL_ARB_texture_non_power_of_two GL_ARB_texture_rectangle',
  ]],
}
foreach name : [
  'draw_buffers',
  'emulated_drawing',
  'emulated_textures',
  'framebuffer_copies',
  'framebuffers',
  'pixel_buffers',
]
  program = executable('gl-' + name, name + '.c',
    include_directories: includes,
    link_with: gl_fixture,
    dependencies: [epoxy, libm, x11],
  )
  foreach host, run : hosts
    test('gl @0@ @1@, @2@'.format(name, run[0], host), oldgl,
      args: [arbsl, 'run', program, run[0]],
      env: run[1],
      depends: [layer_libraries, oldgl_libraries],
      suite: 'gl',
      timeout: 120,
    )
  endforeach
endforeach

# These two ask the test driver what it was asked for.
foreach name, runs : {
  'copies': [['glx', []], ['glx', [gma]]],
  'scarcity': [['glx', [gma]], ['egl', [gma]]],
}
  program = executable('gl-' + name, name + '.c',
    include_directories: includes,
    link_with: gl_fixture,
    dependencies: [epoxy, libm, x11, dependency('dl')],
  )
  foreach run : runs
    test(' '.join('gl', name, run), oldgl,
      args: [arbsl, 'run', program, run[0]],
      env: run[1],
      depends: [layer_libraries, oldgl_libraries],
      suite: 'gl',
    )
  endforeach
endforeach

test('gl manners, with a decimal comma', with_decimal_comma,
  args: [oldgl.full_path(), arbsl, 'run', gl_programs['manners'], 'glx'],
  depends: [layer_libraries, oldgl_libraries],
  suite: 'gl',
)

# Drivers that compile nothing, so that the rounds are quick and it is the layer that is measured.
growth = executable('gl-growth', 'growth.c',
  include_directories: includes,
  link_with: gl_fixture,
  dependencies: [epoxy, libm, x11],
)
test('gl growth', oldgl,
  args: [arbsl, 'run', growth, 'egl'],
  env: {
    'GALLIUM_DRIVER': 'softpipe',
    'DRAW_USE_LLVM': 'false',
    'GLIBC_TUNABLES': 'glibc.malloc.tcache_count=0', # whose blocks would count as in use
  },
  depends: [layer_libraries, oldgl_libraries],
  suite: 'gl',
  timeout: 300,
)

# The driver compiles nothing here either, since it has no share in the promise.
test('gl small stack', oldgl,
  args: [arbsl, 'run', executable('gl-small-stack', 'small_stack.c',
    include_directories: includes,
    link_with: gl_fixture,
    dependencies: [epoxy, libm, threads, x11],
  ), 'egl'],
  env: {'GALLIUM_DRIVER': 'softpipe', 'DRAW_USE_LLVM': 'false'},
  depends: [layer_libraries, oldgl_libraries],
  suite: 'gl',
  timeout: 1200,
)

test('gl projection', oldgl,
  args: [arbsl, 'run', executable('gl-projection', 'projection.c',
    include_directories: includes,
    link_with: gl_fixture,
    dependencies: [epoxy, libm, x11],
  ), 'egl'],
  env: {'OLDGL_TXP': '1'},
  depends: [layer_libraries, oldgl_libraries],
  suite: 'gl',
)

lenient = executable('gl-lenient', 'lenient.c',
  include_directories: includes,
  link_with: gl_fixture,
  dependencies: [epoxy, libm, x11],
)
foreach backend : ['arb', 'sw']
  test('gl lenient, ' + backend, oldgl,
    args: [arbsl, 'run', lenient, 'egl'],
    env: {'ARBSL_GLSL': 'lenient', 'ARBSL_BACKEND': backend},
    depends: [layer_libraries, oldgl_libraries],
    suite: 'gl',
  )
endforeach

test('gl host formats, on Mesa itself', arbsl,
  args: ['run', executable('gl-host-formats', 'host_formats.c',
    include_directories: includes,
    link_with: gl_fixture,
    dependencies: [epoxy, libm, x11],
  ), 'glx'],
  # Mesa leaks, and without the test driver it is unloaded before leaks.txt could name it.
  env: {'ASAN_OPTIONS': 'detect_leaks=0'},
  depends: layer_libraries,
  suite: 'gl',
  timeout: 120,
)

test('gl complaints',
  executable('gl-complaints', 'complaints.c',
    link_with: libutil,
    dependencies: [harness, threads],
  ),
  suite: 'gl',
)

test('gl host description',
  executable('gl-host-description', 'host_description.c', host_description,
    include_directories: includes,
    link_with: [libcompiler, libutil],
    dependencies: [harness, libm],
  ),
  args: files('../../docs/layer.rst'),
  suite: 'gl',
)

test('gl object memory',
  executable('gl-object-memory', 'object_memory.c', entry_points[0],
    include_directories: includes,
    link_with: [liblayer, libruntime, libcompiler, libutil],
    dependencies: [failing_allocator, harness, libm, threads],
  ),
  suite: 'gl',
)

linked_layer = declare_dependency(
  sources: [files('linked_layer.c'), entry_points[0]],
  include_directories: include_directories('.'),
  link_with: [liblayer, libruntime, libcompiler, libutil],
  dependencies: [harness, libegl, libm, threads],
)
test('gl draw memory', oldgl,
  args: executable('gl-draw-memory', 'draw_memory.c',
    include_directories: includes,
    dependencies: [failing_allocator, linked_layer],
  ),
  env: {'ARBSL_SW': 'interp', 'LP_NUM_THREADS': '0'},
  depends: oldgl_libraries,
  suite: 'gl',
  timeout: 300,
)

fallback_textures = executable('gl-fallback-textures', 'fallback_textures.c',
  include_directories: includes,
  link_with: gl_fixture,
  dependencies: [epoxy, libm, threads, x11],
)
test('gl fallback textures', oldgl,
  args: [arbsl, 'run', fallback_textures, 'egl'],
  env: {'LP_NUM_THREADS': '2'}, # which go on drawing after a call has returned
  depends: [layer_libraries, oldgl_libraries],
  suite: 'gl',
  timeout: 300,
)

linked_tests = ['other_hosts', 'specialisation']
if get_option('b_sanitize').contains('address')
  linked_tests += 'leaks'
endif
foreach name : linked_tests
  test('gl ' + name, oldgl,
    args: executable('gl-' + name, name + '.c',
      include_directories: includes,
      dependencies: linked_layer,
    ),
    depends: oldgl_libraries,
    suite: 'gl',
    timeout: 120,
  )
endforeach

test('gl joined contexts', oldgl,
  args: executable('gl-joined-contexts', 'joined_contexts.c',
    include_directories: includes,
    dependencies: linked_layer,
  ),
  env: {'OLDGL_CHIP': 'gma'},
  depends: oldgl_libraries,
  suite: 'gl',
)

# Several passes: with float targets, with 8-bit targets, and on a pbuffer.
passes = executable('gl-passes', 'passes.c',
  include_directories: includes,
  link_with: gl_fixture,
  dependencies: [epoxy, libm, x11],
)
foreach run : [
  [passes, 'passes', 'r300', []],
  [passes, 'passes in bytes', 'r300', ['OLDGL_WITHOUT=GL_ARB_texture_float']],
  [passes, 'passes without clamp control', 'r300',
   ['OLDGL_WITHOUT=GL_ARB_color_buffer_float']],
  [passes, 'passes', 'gma', []],
  [gl_programs['derivatives'], 'derivatives', 'r300', []],
  [gl_programs['fetches'], 'fetches', 'r300', []],
  [gl_programs['varyings'], 'varyings', 'r300', []],
  [gl_programs['fallback_drawing'], 'fallback_drawing', 'r300', []],
  [gl_programs['fallback_overlaps'], 'fallback_overlaps', 'r300', []],
  [gl_programs['fallback_state'], 'fallback_state', 'r300', []],
]
  test('gl @0@, on @1@'.format(run[1], run[2]), oldgl,
    args: [arbsl, 'run', run[0], 'glx'],
    env: ['OLDGL_CHIP=' + run[2], run[3]],
    depends: [layer_libraries, oldgl_libraries],
    suite: 'gl',
  )
endforeach
