"""sdl2_renderer.py DRIVER: shapes, and RGB and YUV textures of odd sizes, by SDL2's renderer."""

import signal
import sys
from ctypes import CDLL, c_char_p, c_double, c_int, c_void_p

SIZE, WIDTH, HEIGHT = 400, 90, 70
FORMATS = {"ABGR8888": 0x16762004, "ARGB8888": 0x16362004, "IYUV": 0x56555949, "NV12": 0x3231564E}
INIT_VIDEO, TEXTURE_STATIC, BLEND = 0x20, 0, 1

sdl = CDLL("libSDL2-2.0.so.0")
sdl.SDL_GetError.restype = c_char_p


def create(function: str, *arguments: object) -> c_void_p:
    call = getattr(sdl, function)
    call.restype = c_void_p
    return c_void_p(call(*arguments) or sys.exit(f"{function}: {sdl.SDL_GetError().decode()}"))


def rectangle(*numbers: int) -> object:
    return (c_int * 4)(*numbers)


def make_texture(renderer: c_void_p, name: str) -> c_void_p:
    texture = create("SDL_CreateTexture", renderer, FORMATS[name], TEXTURE_STATIC, WIDTH, HEIGHT)
    pitch = WIDTH * (4 if name.endswith("8888") else 1)
    data = bytes((x // 4 * (x % 4 + 1) + 3 * y) % 256 for y in range(2 * HEIGHT)
                 for x in range(pitch))
    sdl.SDL_UpdateTexture(texture, None, data, pitch)
    sdl.SDL_SetTextureBlendMode(texture, BLEND)
    return texture


def draw(renderer: c_void_p, textures: list[c_void_p]) -> None:
    sdl.SDL_SetRenderDrawColor(renderer, 30, 40, 70, 255)
    sdl.SDL_RenderClear(renderer)
    sdl.SDL_SetRenderDrawBlendMode(renderer, BLEND)
    for i, texture in enumerate(textures):
        sdl.SDL_RenderCopy(renderer, texture, None, rectangle(5 + 100 * i, 10, WIDTH, HEIGHT))
        sdl.SDL_SetTextureColorMod(texture, 255, 255 - 50 * i, 200)
        sdl.SDL_RenderCopyEx(renderer, texture, None, rectangle(10 + 90 * i, 140, 110, 130),
                             c_double(20 * i + 10), None, i % 2)
        sdl.SDL_SetRenderDrawColor(renderer, 250 - 60 * i, 70 * i, 90, 160)
        sdl.SDL_RenderFillRect(renderer, rectangle(20 + 80 * i, 280 + 10 * i, 120, 70))
        sdl.SDL_RenderDrawLine(renderer, 0, SIZE - 1, 100 * i, 90)


def main() -> None:
    sdl.SDL_SetHint(b"SDL_NO_SIGNAL_HANDLERS", b"1")
    sdl.SDL_SetHint(b"SDL_RENDER_DRIVER", sys.argv[1].encode())
    sdl.SDL_Init(INIT_VIDEO)
    window = create("SDL_CreateWindow", b"SDL2", 0, 0, SIZE, SIZE, 0)
    renderer = create("SDL_CreateRenderer", window, -1, 0)
    textures = [make_texture(renderer, name) for name in FORMATS]
    for _ in range(2):
        sdl.SDL_PumpEvents()
        draw(renderer, textures)
        sdl.SDL_RenderPresent(renderer)
    signal.pause()


main()
