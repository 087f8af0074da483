project('arbsl', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE', '-DARBSL_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments('-Wmissing-prototypes', '-Wshadow', '-Wvla', '-Werror=switch'),
  language: 'c',
)

is_windows = host_machine.system() == 'windows'
if is_windows
  # The headers offer what Windows XP has, and the programs need no DLL of MinGW's.
  add_project_arguments('-D_WIN32_WINNT=0x0501', '-DWIN32_LEAN_AND_MEAN', language: 'c')
  add_project_link_arguments('-static-libgcc', language: 'c')
  # _GNU_SOURCE brings MinGW's own printf(), in place of msvcrt.dll's.
  add_project_arguments('-DPRINTF_STYLE=gnu_printf', language: 'c')
  # GCC spills 32-byte vectors to a stack that it aligns to 16.
  add_project_arguments('-Wa,-muse-unaligned-vector-move', language: 'c')
endif

if host_machine.cpu_family() == 'x86'
  # The x87 would round differently, and an old program aligns its stack to 4 bytes.
  add_project_arguments('-msse2', '-mfpmath=sse', '-mstackrealign', language: 'c')
  add_project_arguments(is_windows ? [] : '-D_FILE_OFFSET_BITS=64', language: 'c')
endif

if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', '-fno-sanitize-recover=all',
    '-DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION', language: 'c',
  )
endif

# Each basic block calls tests/fuzz/work.c.
counts_work = get_option('fuzz') or get_option('count_work')
if counts_work
  add_project_arguments('-fsanitize-coverage=trace-pc', language: 'c')
endif
uncounted = counts_work ? ['-fno-sanitize-coverage=trace-pc'] : []

public_includes = include_directories('include')
includes = [public_includes, include_directories('src')]
libm = cc.find_library('m')
libdl = is_windows ? declare_dependency() : dependency('dl')
threads = is_windows ? declare_dependency() : dependency('threads')
if is_windows
  includes += include_directories('src/util/os/windows/include', is_system: true)
endif
layer_folder = get_option('libdir') / 'arbsl'

subdir('src/util')
subdir('src/compiler')
subdir('src/runtime')

# Windows has no hidden symbols, and the objects also go into programs that export nothing.
library_link_args = runtime_link_args
if is_windows
  library_link_args += '-Wl,--version-script=' + meson.current_source_dir() / 'src/library.map'
endif

libarbsl = library('arbsl',
  link_whole: [libcompiler, libruntime],
  link_with: libutil,
  link_args: library_link_args,
  dependencies: [libm, threads],
  version: meson.project_version(),
  install: true,
)
arbsl_dep = declare_dependency(link_with: libarbsl, include_directories: public_includes)
install_subdir('include/arbsl', install_dir: get_option('includedir'))
import('pkgconfig').generate(libarbsl, description: 'A GLSL compiler and CPU runtime')

subdir('src/gl')
subdir('src/cli')
install_man('docs/arbsl.1')

meson.override_dependency('arbsl', arbsl_dep)
meson.override_find_program('arbsl', arbsl)
if meson.is_subproject()
  subdir_done()
endif

# Ordinary OpenGL programs, which run with the layer or without.
client_dependencies = []
foreach name : ['epoxy', 'glfw3']
  client_dependencies += dependency(name, required: get_option('demos'), disabler: true)
endforeach
if not is_windows
  subdir('demo')
  subdir('bench')
endif

if get_option('tests')
  subdir('tests')
endif
