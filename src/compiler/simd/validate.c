/* The rules of a plan, on which all tiers rely without looking. */
#include "compiler/simd/plan.h"

/* The steps from an IF to its END, from a LOOP to its REPEAT, or from a WHILE to that REPEAT. */
struct block {
   struct block *parent;
   const struct step *opener; /* NULL for the whole plan */
   const struct step *loop;   /* the innermost LOOP around its steps */
   bool is_closed;
};

struct first_write {
   const struct step *step;
   const struct block *block; /* the innermost that may be skipped */
};

struct validator {
   struct compiler *c;
   const struct plan *plan;
   const char *noun; /* with `at`, what is being checked */
   unsigned at;
   struct block *block;
   struct first_write *writes; /* by register */
   enum { ROW_EMPTY, ROW_STORED, ROW_SAMPLED } * rows;
};

static void require(const struct validator *v, bool holds, const char *rule)
{
   if (!holds)
      compiler_fail(v->c, (struct position){0},
                    "internal error: %s %u of the plan breaks the rule that %s", v->noun, v->at,
                    rule);
}

/* ---- Parameters ---- */

static void write_cell(struct validator *v, bool *is_written, unsigned cell)
{
   v->at = cell;
   require(v, cell < v->plan->parameters.cell_count && !is_written[cell],
           "each parameter is computed once");
   is_written[cell] = true;
}

static void read_cell(const struct validator *v, const bool *is_written, unsigned cell)
{
   require(v, cell < v->plan->parameters.cell_count && is_written[cell],
           "a parameter is computed from earlier ones");
}

static void check_parameters(struct validator *v)
{
   const struct preshader *preshader = &v->plan->parameters;
   bool *is_written = ARENA_ARRAY(v->c->scratch, bool, preshader->cell_count);
   v->noun = "parameter";
   VECTOR_FOREACH (run, &preshader->runs)
      for (unsigned i = 0; i < run->count; i++)
         write_cell(v, is_written, run->cell + i);
   VECTOR_FOREACH (state, &preshader->state)
      write_cell(v, is_written, state->cell);
   VECTOR_FOREACH (step, &preshader->steps) {
      v->at = step->result;
      if (step->op == PRESHADER_COPY || step->op == SSA_PICK)
         read_cell(v, is_written, step->source);
      else
         require(v, step->op == SSA_CONSTANT || ssa_ops[step->op].can_evaluate,
                 "a parameter needs no lanes");
      for (unsigned i = 0; i < step->operand_count; i++)
         read_cell(v, is_written, step->operands[i]);
      write_cell(v, is_written, step->result);
   }
   for (v->at = 0; v->at < preshader->cell_count; v->at++)
      require(v, is_written[v->at], "each parameter is computed once");
}

/* ---- Registers ---- */

static const struct plan_register *get_register(const struct validator *v, unsigned number)
{
   require(v, number < v->plan->registers.count, "a register exists");
   return &v->plan->registers.items[number];
}

static bool is_computed(const struct plan_register *reg)
{
   return reg->kind == REGISTER_SHARED || reg->kind == REGISTER_VARYING;
}

static void check_given_registers(struct validator *v)
{
   const struct plan *plan = v->plan;
   v->noun = "register";
   for (v->at = 0; v->at < plan->registers.count; v->at++) {
      const struct plan_register *reg = &plan->registers.items[v->at];
      require(v, is_computed(reg) || reg->type != LANE_vbool, "only steps make bools");
      require(v, reg->kind != REGISTER_PARAMETER || reg->index < plan->parameters.result_count,
              "a parameter exists");
      require(v,
              reg->kind != REGISTER_INPUT ||
                 (reg->index >= LOOKUP_ROWS && reg->index < plan_first_output_row(plan)),
              "an input has an input's row");
   }
}

/* A register of floats may hold any bits, and some steps only move them. */
static bool can_read(const struct step *step, enum lane_type wanted, enum lane_type held)
{
   if (wanted == held || wanted == LANE_vbool || held == LANE_vbool)
      return wanted == held;
   return held == LANE_vfloat || step->op == STEP_MOVE || step->op == STEP_SELECT ||
          step->op == STEP_STORE;
}

static void check_operand(const struct validator *v, const struct step *step, unsigned index)
{
   const struct plan_register *reg = get_register(v, step->operands[index]);
   require(v, can_read(step, step_infos[step->op].operand_types[index], reg->type),
           "operands have the right type");
   if (!is_computed(reg))
      return;
   const struct block *home = v->writes[step->operands[index]].block;
   require(v, home, "a register is written before it is read");
   bool is_side = (step->op == STEP_SELECT || step->op == STEP_SELECT_BOOL) && index > 0;
   require(v, !home->is_closed || (is_side && home->opener->op == STEP_IF),
           "what may have been skipped is read only by a select");
}

static void check_result(struct validator *v, const struct step *step)
{
   const struct step_info *info = &step_infos[step->op];
   const struct plan_register *reg = get_register(v, step->result);
   require(v, is_computed(reg), "no step writes a parameter or an input");
   require(v, reg->type == info->type || (reg->type == LANE_vfloat && info->type == LANE_vint),
           "a result has the right type");
   bool varies = !info->arity;
   for (unsigned i = 0; i < info->arity; i++) {
      enum register_kind kind = get_register(v, step->operands[i])->kind;
      varies |= kind == REGISTER_INPUT || kind == REGISTER_VARYING;
   }
   require(v, !varies || reg->kind == REGISTER_VARYING, "a shared register is alike in all lanes");

   struct first_write *first = &v->writes[step->result];
   if (first->step) {
      require(v, !first->block->is_closed && v->block->loop && first->step < v->block->loop,
              "only a loop writes a register again, and one from before it");
      return;
   }
   /* A loop always runs up to its test. */
   const struct block *home = v->block;
   while (home->opener && home->opener->op == STEP_LOOP)
      home = home->parent;
   *first = (struct first_write){.step = step, .block = home};
}

/* ---- Rows, branches and loops ---- */

static void check_store(struct validator *v, const struct step *step)
{
   unsigned row = step->detail.row;
   bool is_output = row >= plan_first_output_row(v->plan) && row < plan_first_array_row(v->plan);
   require(v, is_output || row < LOOKUP_ROWS, "a store is for a lookup or an output");
   require(v, !is_output || (v->rows[row] == ROW_EMPTY && !v->block->loop),
           "each output is stored once");
   v->rows[row] = ROW_STORED;
}

static void check_sample(struct validator *v, const struct step *step)
{
   unsigned form = step->detail.lookup.form;
   require(v, step->detail.lookup.unit < v->plan->signature.samplers.count, "a sampler exists");
   require(v,
           v->rows[ROW_S] == ROW_STORED &&
              (v->rows[ROW_LOD] == ROW_STORED || (form & FORM_LOD_MASK) == LOD_IMPLICIT),
           "a lookup's operands are stored before it");
   require(v, v->plan->signature.uses_quads || !lod_needs_neighbours(form & FORM_LOD_MASK),
           "the signature asks for quads if they are needed");
   for (unsigned row = 0; row < LOOKUP_ROWS; row++)
      v->rows[row] =
         row >= ROW_TEXEL && form & FORM_RED << (row - ROW_TEXEL) ? ROW_SAMPLED : ROW_EMPTY;
}

static void check_access(struct validator *v, const struct step *step)
{
   unsigned first = step->detail.array.first_row, access = step->detail.array.access;
   require(v,
           first >= plan_first_array_row(v->plan) &&
              (uint64_t)first + step->detail.array.size <= plan_row_count(v->plan),
           "an array has rows of its own");
   require(v,
           (access == ARRAY_CLEAR || v->rows[ROW_INDEX] == ROW_STORED) &&
              (access != ARRAY_WRITE || v->rows[ROW_WRITTEN] == ROW_STORED),
           "an access's operands are stored before it");
   for (unsigned row = 0; row < LOOKUP_ROWS; row++)
      v->rows[row] = row == ROW_READ && access == ARRAY_READ ? ROW_SAMPLED : ROW_EMPTY;
}

static void open_block(struct validator *v, const struct step *step)
{
   struct block *block = ARENA_NEW(v->c->scratch, struct block);
   *block = (struct block){
      .parent = v->block, .opener = step, .loop = step->op == STEP_LOOP ? step : v->block->loop};
   v->block = block;
}

static bool is_directly_in(const struct validator *v, enum step_op opener)
{
   return v->block->opener && v->block->opener->op == opener;
}

static void close_block(struct validator *v, enum step_op opener)
{
   require(v, is_directly_in(v, opener) && v->block->opener->detail.partner == v->at,
           "branches and loops nest, and name their ends");
   v->block->is_closed = true;
   v->block = v->block->parent;
}

static void check_detail(struct validator *v, const struct step *step)
{
   const struct plan *plan = v->plan;
   const union step_detail *detail = &step->detail;
   switch (step->op) {
   case STEP_DDX:
   case STEP_DDY:
      require(v, plan->signature.uses_quads, "the signature asks for quads if they are needed");
      break;
   case STEP_LOAD:
      require(v, detail->row < LOOKUP_ROWS && v->rows[detail->row] == ROW_SAMPLED,
              "a load reads what the last lookup gave");
      break;
   case STEP_STORE:
      check_store(v, step);
      break;
   case STEP_SAMPLE:
      check_sample(v, step);
      break;
   case STEP_ARRAY:
      check_access(v, step);
      break;
   case STEP_PICK:
      require(v,
              detail->table.count && (uint64_t)detail->table.first + detail->table.count <=
                                        plan->parameters.result_count,
              "a table lies among the parameters");
      break;
   case STEP_WHILE:
      require(v, is_directly_in(v, STEP_LOOP), "a loop has one test, outside its branches");
      require(v, detail->loop < plan->loop_places.count, "a loop has a place in the source");
      open_block(v, step);
      break;
   case STEP_IF:
   case STEP_LOOP:
      open_block(v, step);
      break;
   case STEP_END:
      close_block(v, STEP_IF);
      break;
   case STEP_REPEAT:
      close_block(v, STEP_WHILE);
      require(v, detail->partner == (unsigned)(v->block->opener - plan->steps.items),
              "a loop goes back to its start");
      close_block(v, STEP_LOOP);
      break;
   default:
      break;
   }
}

void plan_validate(struct compiler *c, const struct plan *plan)
{
   struct block whole = {0};
   struct validator v = {
      .c = c,
      .plan = plan,
      .block = &whole,
      .writes = ARENA_ARRAY(c->scratch, struct first_write, plan->registers.count),
      .rows = arena_alloc(c->scratch, plan_row_count(plan), sizeof *v.rows),
   };
   check_parameters(&v);
   check_given_registers(&v);

   v.noun = "step";
   for (v.at = 0; v.at < plan->steps.count; v.at++) {
      const struct step *step = &plan->steps.items[v.at];
      for (unsigned i = 0; i < step_infos[step->op].arity; i++)
         check_operand(&v, step, i);
      if (step_infos[step->op].has_result)
         check_result(&v, step);
      check_detail(&v, step);
   }
   require(&v, v.block == &whole, "branches and loops nest, and name their ends");

   v.noun = "row";
   for (v.at = plan_first_output_row(plan); v.at < plan_first_array_row(plan); v.at++)
      require(&v, v.rows[v.at] == ROW_STORED, "each output is stored once");
}
