# The programs that run.py runs under Wine. Only the target windows-tests builds them.
gl_registry = custom_target(
  command: [python, files('list_gl.py'), registry],
  output: 'gl_registry.h',
  capture: true,
)

# These are ordinary programs, so they get MinGW's own headers. Optimising would only cost time.
ordinary = {
  'include_directories': [public_includes, include_directories('include', '../../src')],
  'c_args': ['-include', 'posix.h', '-O0', '-g0'],
  'build_by_default': false,
}
# Five contexts of softpipe's do not fit in what Wine otherwise leaves to a 32-bit driver.
roomy = host_machine.cpu_family() == 'x86' ? '-Wl,--large-address-aware' : []
wgl = declare_dependency(
  sources: gl_registry,
  link_with: static_library('wgl', 'epoxy.c', 'posix.c', 'window.c', gl_registry, kwargs: ordinary),
  link_args: ['-lopengl32', '-l:libwinpthread.a', roomy],
)
gl_fixture = static_library('gl-fixture',
  '../gl/fixture.c', '../gl/routes.c', '../gl/targets.c', '../support/harness.c', 'surface.c',
  dependencies: wgl,
  kwargs: ordinary,
)

programs = [
  executable('describe', 'describe.c', dependencies: wgl, kwargs: ordinary),
  executable('shader-runner', 'shader_runner.c',
    '../language/commands.c', '../language/fixed_function.c', '../language/opengl.c',
    '../language/runner.c', '../language/script.c', '../language/textures.c',
    link_with: [libcompiler, libutil],
    dependencies: wgl,
    kwargs: ordinary,
  ),
]

# Its argument has the list made again when tests/gl gains a program.
sources = run_command(python, files('gl_tests.py', '../gl/meson.build'), check: true)
foreach source : sources.stdout().strip().split('\n')
  programs += executable('gl-' + fs.stem(source), source,
    link_with: gl_fixture,
    dependencies: wgl,
    kwargs: ordinary,
  )
endforeach
alias_target('windows-tests', programs)
