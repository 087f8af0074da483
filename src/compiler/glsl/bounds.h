/* The front end's limits, beside those of compiler.h. docs/language.rst lists them all. */
#ifndef COMPILER_GLSL_BOUNDS_H
#define COMPILER_GLSL_BOUNDS_H

enum {
   MAX_SOURCE_SIZE = 4 << 20, /* bytes in one shader, with all that it includes */
   MAX_INCLUDE_DEPTH = 64,
   MAX_INCLUDES = 10000,          /* that one shader runs */
   MAX_EXPANDED_TOKENS = 1 << 20, /* that all the macros of one shader take in and give out */
   MAX_PREPROCESSOR_NESTING = 64, /* macro calls in arguments, and operands in a condition */
   MAX_PARAMETERS = 256,          /* of a macro or a function */
   MAX_OVERLOADS = 256,           /* functions of one name in one shader */
   MAX_FIELDS = 1024,
   MAX_STRUCT_NESTING = 32,
   MAX_STORED_COMPONENTS = 1 << 22, /* in a shader's constants, and in a program's uniforms */
   MAX_CONSTANT_MEMORY = 256 << 20, /* bytes in use when a constant is to be evaluated */
   MAX_BLOCK_SIZE = 64 << 10,       /* bytes in a uniform block */
   MAX_BLOCKS = 64,                 /* in a program */
   MAX_VARYING_SLOTS = 1024,        /* whether the fragment stage reads them or not */
};

#endif
