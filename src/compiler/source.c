#include "compiler/source.h"

static unsigned string_index(const struct source *source, uint32_t offset)
{
   unsigned low = 0, high = source->string_starts.count;
   while (low < high) {
      unsigned middle = low + (high - low) / 2;
      if (source->string_starts.items[middle] <= offset)
         low = middle + 1;
      else
         high = middle;
   }
   return low;
}

struct line_mark source_advance(const struct source *source, struct line_mark known,
                                uint32_t offset)
{
   unsigned from = string_index(source, known.offset), to = string_index(source, offset);
   if (from != to)
      known = (struct line_mark){source->string_starts.items[to - 1], known.string + to - from, 1};
   for (const char *at = source->text + known.offset; at < source->text + offset;) {
      known.line += is_line_end(*at);
      at = is_line_end(*at) ? skip_line_end(at) : at + 1;
   }
   known.offset = offset;
   return known;
}

void source_index(struct arena *arena, struct source *source)
{
   enum { MARK_SPACING = 1 << 10, LONG_SOURCE = 16 * MARK_SPACING };
   if (source->length < LONG_SOURCE)
      return;
   const struct source given = *source;
   memset(&source->marks, 0, sizeof source->marks);
   for (unsigned i = 0; i < given.marks.count; i++) {
      uint32_t end = i + 1 < given.marks.count ? given.marks.items[i + 1].offset : given.length;
      VECTOR_PUSH(arena, &source->marks, given.marks.items[i]);
      for (uint32_t at = given.marks.items[i].offset + MARK_SPACING; at < end; at += MARK_SPACING) {
         at += strspn(given.text + at, "\r\n"); /* not between a CR and its LF */
         if (at < end)
            VECTOR_PUSH(arena, &source->marks,
                        source_advance(source, VECTOR_LAST(&source->marks), at));
      }
   }
}

struct line_mark source_line(struct position position)
{
   const struct line_mark *marks = position.source->marks.items;
   unsigned low = 0, high = position.source->marks.count;
   while (high - low > 1) {
      unsigned middle = low + (high - low) / 2;
      *(marks[middle].offset <= position.offset ? &low : &high) = middle;
   }
   return source_advance(position.source, marks[low], position.offset);
}

struct source_location source_locate(struct position position)
{
   const struct source *source = position.source;
   struct line_mark here = source_line(position);
   unsigned string = string_index(source, position.offset);
   uint32_t string_start = string ? source->string_starts.items[string - 1] : 0;
   uint32_t first = position.offset, end = position.offset;
   while (first > string_start && !is_line_end(source->text[first - 1]))
      first--;
   while (end < source->length && !is_line_end(source->text[end]))
      end++;
   return (struct source_location){
      .string = here.string,
      .line = here.line,
      .column = position.offset - first + 1,
      .line_text = source->text + first,
      .line_length = end - first,
   };
}
