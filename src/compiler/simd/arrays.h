/* Arrays that are kept in a batch's rows, one for each word. Emitted C embeds this file. */
#ifndef COMPILER_SIMD_ARRAYS_H
#define COMPILER_SIMD_ARRAYS_H

#include "compiler/simd/batch.h"

/* An access takes its operands from a lookup's rows, and leaves what it reads there. */
enum array_row { ROW_INDEX = ROW_S, ROW_WRITTEN = ROW_T, ROW_READ = ROW_TEXEL };

enum array_access { ARRAY_CLEAR, ARRAY_READ, ARRAY_WRITE };

/* For the lanes from `first` up to `end`. An index out of range reads 0, and writes nothing. */
static inline void step_ARRAY(union row *rows, enum array_access access, unsigned first_row,
                              unsigned size, unsigned first, unsigned end)
{
   union row *array = rows + first_row;
   for (unsigned i = 0; access == ARRAY_CLEAR && i < size; i++)
      __builtin_memset(&array[i].i[first], 0, (end - first) * sizeof(int));
   for (unsigned lane = first; access == ARRAY_READ && lane < end; lane++) {
      unsigned index = rows[ROW_INDEX].i[lane];
      rows[ROW_READ].i[lane] = index < size ? array[index].i[lane] : 0;
   }
   for (unsigned lane = first; access == ARRAY_WRITE && lane < end; lane++) {
      unsigned index = rows[ROW_INDEX].i[lane];
      if (index < size)
         array[index].i[lane] = rows[ROW_WRITTEN].i[lane];
   }
}

#endif
