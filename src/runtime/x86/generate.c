#include "runtime/x86/listing.h"

struct x86_code x86_generate(struct compiler *c, struct x86_target target, const struct plan *plan,
                             const struct sampler_key *keys)
{
   struct listing l = {.arena = c->scratch, .target = target};
   struct x86_code code = {0};
   x86_list_plan(&l, plan, keys);
   x86_interleave_ways(&l);
   x86_order_lines(&l);
   placed_list lines = x86_allocate_registers(&l);
   x86_lay_out_frame(&l, c->arena, &code);
   code.group_lanes = l.ways * x86_lanes(target);
   x86_assemble(&l, lines, &code);
   return code;
}
