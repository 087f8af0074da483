/* What the executors for Windows share. */
#ifndef TESTS_HLSL_DIRECT3D_H
#define TESTS_HLSL_DIRECT3D_H

#include <windows.h>

#include "executor.h"

/* Calls a method that has to succeed. */
#define MUST(object, method, ...) \
   require(SUCCEEDED((object)->lpVtbl->method(object, __VA_ARGS__)), #method)
#define CALL(object, method, ...) (object)->lpVtbl->method(object, __VA_ARGS__)

#define RELEASE(object)                     \
   do {                                     \
      if (object)                           \
         (object)->lpVtbl->Release(object); \
      (object) = NULL;                      \
   } while (0)

#endif
