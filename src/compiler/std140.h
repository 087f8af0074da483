/* The std140 layout of uniform blocks (OpenGL ES 3.0 section 2.12.6.4). All is in bytes. */
#ifndef COMPILER_STD140_H
#define COMPILER_STD140_H

#include "compiler/types.h"

/* Between the columns of a matrix, or its rows if it is row-major. */
enum { STD140_MATRIX_STRIDE = 16 };

/* `is_row_major` is that of the block's member in which the type is. */
unsigned std140_size(const struct type *type, bool is_row_major);
/* Between the elements of an array of that type. */
unsigned std140_stride(const struct type *element, bool is_row_major);
/* Where a field of that type starts, if the one before it ends at `end`. */
unsigned std140_align(const struct type *type, unsigned end);

/* As arbsl_program_read_block(), given the program's list of uniforms. */
void std140_read(const struct arbsl_block *block, const struct arbsl_variable *uniforms,
                 const char *bytes, union arbsl_scalar *values);

#endif
