/* Loads from a different address in each lane. On many CPUs, gather instructions are slower. */
#include "runtime/x86/builder.h"

static struct line load_of(enum x86_op op, struct address address, unsigned lane)
{
   return (struct line){
      .op = op,
      .table = address.table,
      .index = address.index,
      .detail = address.word,
      .lane = lane,
      .base = DI,
   };
}

/* Puts what `load` reads in pair `place` of a vector whose earlier pairs are filled. */
static value fill_pair(struct builder *b, value vector, unsigned place, struct line load)
{
   if (b->isa == ISA_AVX2)
      return place ? OP_WITH(PBLENDD, 3 << 2 * place, vector, x86_compute(b, load))
                   : x86_compute(b, load);
   load.operands[0] = vector;
   if (b->isa == ISA_BASELINE)
      load.op = place ? X86_MOVHPS : X86_MOVQ;
   else
      load.immediate = place; /* the mask register that has this bit alone */
   return x86_compute(b, load);
}

/* Addresses take turns, so that those with one index read each of its lanes once. */
void x86_load_pairs(struct builder *b, const struct address *addresses, unsigned count,
                    unsigned first, value *pairs)
{
   for (unsigned place = 0; place < x86_lanes(b->l->target) / 2; place++) {
      for (unsigned i = 0; i < count; i++) {
         struct line load =
            load_of(X86_PBROADCASTQ, addresses[i], place / 2 * 4 + first + place % 2);
         load.base = addresses[i].table == addresses->table ? DI : DX;
         pairs[i] = fill_pair(b, place ? pairs[i] : 0, place, load);
      }
   }
}

value x86_load_by_quads(struct builder *b, struct address address)
{
   if (b->isa == ISA_BASELINE)
      return x86_compute(b, load_of(X86_MOVUPS, address, 0));
   value first = x86_compute(b, load_of(X86_BROADCASTF128, address, 0));
   return OP_WITH(PBLENDD, 0xf0, first, x86_compute(b, load_of(X86_BROADCASTF128, address, 4)));
}

void x86_gather_two(struct builder *b, struct address address, value *words)
{
   value low = 0, high = 0;
   x86_load_pairs(b, &address, 1, 0, &low);
   x86_load_pairs(b, &address, 1, 2, &high);
   words[0] = OP_WITH(SHUFPS, QUAD(0, 2, 0, 2), low, high);
   words[1] = OP_WITH(SHUFPS, QUAD(1, 3, 1, 3), low, high);
}

static value broadcast(struct builder *b, struct line load)
{
   if (b->isa != ISA_BASELINE)
      return x86_compute(b, load);
   load.op = X86_MOVSS;
   return OP_WITH(PSHUFD, QUAD(0, 0, 0, 0), x86_compute(b, load));
}

value x86_gather(struct builder *b, struct address address)
{
   if (!value_info(b->l, address.index)->varies)
      return broadcast(b, load_of(X86_BROADCASTSS, address, 0));
   value words[2];
   x86_gather_two(b, address, words);
   return words[0];
}

value x86_load_header(struct builder *b, unsigned offset)
{
   value word =
      listing_add_value(b->l, (struct value_info){.kind = VALUE_HEADER, .offset = offset});
   return broadcast(b, (struct line){.op = X86_BROADCASTSS, .operands = {word}});
}
