# Other people's programs for 32-bit Windows. It runs in a folder that holds their sources, as
# glfw, glmark2, jpeg and sdl. PKG_CONFIG_LIBDIR must lead to the project's libpng.
here := $(dir $(lastword $(MAKEFILE_LIST)))
CC := i686-w64-mingw32-gcc-posix
CXX := i686-w64-mingw32-g++-posix
CPPFLAGS = -w $(flags)
link = -static -o $@ $^ -lgdi32
objects = $(addsuffix .o,$(basename $(wildcard $1)))

all: glmark2.exe glfw-simple.exe glfw-sharing.exe sdl-testshader.exe sdl-testrendertarget.exe
.SECONDARY:

photographer.o: $(here)photographer.c
	$(CC) -c -o $@ $<

# ---- GLFW's examples ----

glfw/%.o: flags = -D_GLFW_WIN32 -DUNICODE -Iglfw/include -Iglfw/deps
glfw-%.exe: photographer.o glfw/examples/%.o glfw/deps/glad_gl.o $(call objects,$(patsubst \
      %,glfw/src/%.c,context init input monitor vulkan window win32_* wgl_* egl_* osmesa_*))
	$(CC) $(link)

# ---- SDL's test programs ----

sdl_folders := . atomic audio audio/directsound audio/disk audio/dummy audio/wasapi audio/winmm \
   cpuinfo dynapi events file haptic hidapi joystick joystick/hidapi joystick/virtual libm locale \
   misc power render render/* sensor sensor/dummy stdlib test thread timer video video/dummy \
   video/yuv2rgb */windows

# MinGW names a newer Windows in <winsdkver.h> than it has all the headers of.
sdl/%.o: flags = -Isdl/include -idirafter sdl/src/video/khronos -DHAVE_LIBC -DHAVE_OPENGL \
   -D_INC_WINSDKVER
sdl-%.exe: photographer.o sdl/test/%.o sdl/test/testutils.o sdl/src/thread/generic/SDL_syscond.o \
      $(filter-out %/hid.o,$(call objects,$(sdl_folders:%=sdl/src/%/*.c)))
	$(CC) $(link) -lopengl32 -lglu32 -limm32 -lole32 -loleaut32 -lsetupapi -luuid -lversion -lwinmm

# ---- glmark2 ----

jpeg/build/libjpeg.a:
	cmake -S jpeg -B jpeg/build -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=x86 \
	   -DCMAKE_C_COMPILER=$(CC) -DCMAKE_BUILD_TYPE=None -DWITH_SIMD=0 -DENABLE_SHARED=0 \
	   -DCMAKE_INSTALL_PREFIX=/
	$(MAKE) -C jpeg/build jpeg-static

glmark2_all := $(call objects,$(addprefix glmark2/src/,*.cpp libmatrix/*.cc scene-*/*.c*))
glmark2_others := $(call objects,$(addprefix glmark2/src/,*android.cpp *-state-*.cpp))
glmark2_objects := $(filter-out $(glmark2_others),$(glmark2_all)) \
   $(addprefix glmark2/src/,native-state-win32.o gl-state-wgl.o glad/src/gl.o glad/src/wgl.o)

glmark2/%.o: flags = -DWIN32 -D_USE_MATH_DEFINES -DUSE_EXCEPTIONS -DGLMARK2_USE_GL \
   -DGLMARK2_USE_WGL -DGLMARK2_USE_WIN32 -DGLMARK_VERSION='""' -DGLMARK_DATA_PATH='"data"' \
   -DGLMARK2_EXECUTABLE='"glmark2"' -I$(here) -Ijpeg -Ijpeg/build \
   $(shell pkg-config --cflags libpng) \
   $(addprefix -Iglmark2/src/,. glad/include libmatrix scene-ideas scene-terrain)
glmark2/%.o: CXXFLAGS = -std=gnu++14
$(glmark2_objects): | jpeg/build/libjpeg.a
glmark2.exe: photographer.o $(glmark2_objects) jpeg/build/libjpeg.a
	$(CXX) $(link) -lopengl32 $(shell pkg-config --libs libpng)
