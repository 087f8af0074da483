/* MinGW's <GL/gl.h>, with Mesa's GLAPIENTRY, and without <windows.h>, which takes common words. */
#ifndef UTIL_OS_WINDOWS_GL_H
#define UTIL_OS_WINDOWS_GL_H

#ifndef APIENTRY
#define APIENTRY __stdcall
#endif
#ifndef WINGDIAPI
#define WINGDIAPI __declspec(dllimport)
#endif
#define GLAPIENTRY APIENTRY

#include_next <GL/gl.h>

#include <GL/glext.h> /* as Mesa's does */

#endif
