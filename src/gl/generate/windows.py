"""What opengl32.dll has besides the entry points: its exports, and forwarders for `host`."""

from entries import arguments, declarations, function, guarded_call
from registry import Command

# What the system's DLL exports besides OpenGL 1.1. loader/wgl*.c define them.
OTHER_EXPORTS = """
GlmfBeginGlsBlock GlmfCloseMetaFile GlmfEndGlsBlock GlmfEndPlayback GlmfInitPlayback
GlmfPlayGlsRecord glDebugEntry wglChoosePixelFormat wglCopyContext wglCreateContext
wglCreateLayerContext wglDeleteContext wglDescribeLayerPlane wglDescribePixelFormat
wglGetCurrentContext wglGetCurrentDC wglGetDefaultProcAddress wglGetLayerPaletteEntries
wglGetPixelFormat wglGetProcAddress wglMakeCurrent wglRealizeLayerPalette
wglSetLayerPaletteEntries wglSetPixelFormat wglShareLists wglSwapBuffers wglSwapLayerBuffers
wglSwapMultipleBuffers wglUseFontBitmapsA wglUseFontBitmapsW wglUseFontOutlinesA
wglUseFontOutlinesW
""".split()

# Programs older than wglGetExtensionsStringARB look for these among OpenGL's extensions.
OFFERED_EXTENSIONS = [f'.name = "{name}", .needs = {{"{name}"}}'
                      for name in ("WGL_EXT_extensions_string", "WGL_EXT_swap_control")]


def exported(commands: list[Command]) -> list[Command]:
    return [c for c in commands if any(p.version in (10, 11) for p in c.providers)]


def head(command: Command, prefix: str) -> str:
    return f"{command.result} GLAPIENTRY {prefix}_{command.name}({declarations(command)})"


def header(commands: list[Command]) -> str:
    return ("\nextern _Thread_local const struct host_functions *context_functions;\n"
            "/* Each calls its like in context_functions, if there is one. */\n"
            "extern const struct host_functions host_forwarders;\n\n"
            + "".join(f"{head(command, 'exported')};\n" for command in exported(commands)))


def export(command: Command) -> str:
    call = guarded_call(command, "true", f"entry_{command.name}({arguments(command)})")
    return f"{head(command, 'exported')}\n{{\n   {call}\n}}\n\n"


def forwarder(command: Command) -> str:
    target = f"own->{command.name}"
    return function(head(command, "forward"), [
        "const struct host_functions *own = context_functions;",
        guarded_call(command, f"own && {target}", f"{target}({arguments(command)})")])


def source(commands: list[Command]) -> str:
    table = "".join(f"   .{command.name} = forward_{command.name},\n" for command in commands)
    return "".join([*map(export, exported(commands)), *map(forwarder, commands),
                    f"const struct host_functions host_forwarders = {{\n{table}}};\n"])


def module_definition(commands: list[Command]) -> str:
    names = sorted([*OTHER_EXPORTS, *(command.name for command in exported(commands))])
    return "LIBRARY opengl32.dll\nEXPORTS\n" + "".join(f"{n} = exported_{n}\n" for n in names)
