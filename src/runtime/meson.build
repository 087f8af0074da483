runtime_sources = files(
  'binding.c',
  'bytecode.c',
  'bytecode_validate.c',
  'jit.c',
  'kernel.c',
  'native.c',
  'picture.c',
  'raster/bins.c',
  'raster/clip.c',
  'raster/mesh.c',
  'raster/raster.c',
  'raster/rivals.c',
  'raster/scratch.c',
  'raster/shape.c',
  'settings.c',
  'stream_kernel.c',
  'stream_run.c',
  'texture.c',
  'x86/allocate.c',
  'x86/allocate_nests.c',
  'x86/arithmetic.c',
  'x86/assemble.c',
  'x86/builder.c',
  'x86/encode.c',
  'x86/filter.c',
  'x86/frame.c',
  'x86/generate.c',
  'x86/loads.c',
  'x86/lookup.c',
  'x86/order.c',
  'x86/steps.c',
  'x86/ways.c',
)

# Compiled once for each instruction set: see isa.h.
simd_sources = files(
  'interpreter.c',
  'picture_tiles.c',
  'raster/coverage.c',
  'raster/inputs.c',
  'raster/outputs.c',
  'raster/shade.c',
  'raster/spans.c',
  'sampler.c',
  'sampler_anisotropic.c',
  'sampler_plain.c',
)

# native.c gives the C compiler the same options.
isa_options = {'baseline': ['-DVECTOR_LANES=4']}
if host_machine.cpu_family().startswith('x86')
  isa_options += {
    'avx2': ['-DVECTOR_LANES=8', '-mavx2', '-mfma'],
    'avx512': ['-DVECTOR_LANES=16', '-mavx512dq', '-mavx512bw', '-mavx512vl', '-mfma'],
  }
endif

# A row holds floats, ints or masks by turns.
simd_options = ['-fno-strict-aliasing', '-ffp-contract=off', '-fno-math-errno']

simd_libraries = []
foreach isa, options : isa_options
  simd_libraries += static_library('runtime_' + isa, simd_sources,
    c_args: [options, simd_options, '-DISA_SUFFIX=' + isa],
    # With a fuzzer's instrumentation, these take minutes to optimise.
    override_options: get_option('fuzz') ? ['optimization=0'] : [],
    include_directories: includes,
    gnu_symbol_visibility: 'hidden',
  )
endforeach

libruntime = static_library('runtime', runtime_sources,
  c_args: '-DARBSL_CPU="@0@"'.format(host_machine.cpu_family()),
  include_directories: includes,
  link_whole: simd_libraries,
  dependencies: [libm, threads],
  gnu_symbol_visibility: 'hidden',
)
# Whatever links the runtime must stay loaded: its threads outlive any call. On Windows,
# start_thread() sees to that.
runtime_link_args = is_windows ? [] : ['-Wl,-z,nodelete']
