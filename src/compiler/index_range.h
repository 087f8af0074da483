#ifndef COMPILER_INDEX_RANGE_H
#define COMPILER_INDEX_RANGE_H

/* Indices from `first` up to `end`. */
struct index_range {
   unsigned first, end;
};

static inline void index_range_widen(struct index_range *range, unsigned first, unsigned end)
{
   if (range->first == range->end || first < range->first)
      range->first = first;
   if (end > range->end)
      range->end = end;
}

#endif
