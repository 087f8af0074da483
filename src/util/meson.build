if is_windows
  os_sources = files(
    'os/windows/c_compiler.c',
    'os/windows/complaints.c',
    'os/windows/err.c',
    'os/windows/files.c',
    'os/windows/gnu.c',
    'os/windows/process.c',
    'os/windows/threads.c',
    'os/windows/wide.c',
  )
else
  os_sources = files(
    'os/posix/c_compiler.c',
    'os/posix/cache.c',
    'os/posix/complaints.c',
    'os/posix/files.c',
    'os/posix/process.c',
    'os/posix/threads.c',
  )
endif

libutil = static_library('util',
  'arena.c',
  'debug.c',
  'file.c',
  'map.c',
  'maths.c',
  'os/settings.c',
  'pool.c',
  'shader_test.c',
  'text.c',
  'vector.c',
  os_sources,
  host_machine.cpu_family() == 'x86' ? 'float_mode_i386.c' : [],
  include_directories: includes,
  dependencies: [libdl, libm, threads],
  gnu_symbol_visibility: 'hidden',
)
