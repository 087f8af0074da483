/*
 * Uniforms and blocks. Model 4 lays all of them out by std140; in model 3 each vector takes a
 * register. A struct has a second, "stored" type for this, in which padding leaves a compiler no
 * choice: HLSL's own packing is tighter, and compilers differ on what may follow an array.
 */
#include "compiler/hlsl/writer.h"
#include "compiler/std140.h"

enum {
   UNIFORM_BUFFER,
   DRIVER_BUFFER,
   FIRST_BLOCK_BUFFER,
   BUFFER_COUNT = 14,
   BUFFER_REGISTERS = 4096,
   MODEL3_VERTEX_REGISTERS = 256,
   MODEL3_FRAGMENT_REGISTERS = 224,
};

static const char *const driver_names[DRIVER_CONSTANT_COUNT] = {
   "dx_clip", "dx_window", "dx_depthRange", "dx_points", "dx_draw",
};

const char *hlsl_driver_constant(struct writer *w, enum driver_constant constant)
{
   w->driver_constants |= 1U << constant;
   return driver_names[constant];
}

bool hlsl_is_in_buffer(const struct tree_variable *variable)
{
   return variable->storage == STORAGE_UNIFORM ||
          (variable->storage == STORAGE_STATE && variable->location != STATE_DEPTH_RANGE);
}

/* ---- Layout ---- */

unsigned hlsl_align(const struct writer *w, const struct type *type, unsigned end)
{
   return hlsl_has_data(type) ? std140_align(w->is_model3 ? VECTOR_TYPE(TYPE_FLOAT, 4) : type, end)
                              : end;
}

static unsigned whole_registers(unsigned size)
{
   return (size + REGISTER_BYTES - 1) / REGISTER_BYTES * REGISTER_BYTES;
}

unsigned hlsl_size(const struct writer *w, const struct type *type, bool is_row_major)
{
   if (!hlsl_has_data(type))
      return 0;
   if (type->kind == TYPE_ARRAY)
      return type->length * whole_registers(hlsl_size(w, type->element, is_row_major));
   if (type->kind != TYPE_STRUCT)
      return std140_size(type, is_row_major);
   unsigned end = 0;
   for (const struct field *field = type->fields; field < type->fields + type->length; field++)
      end = hlsl_align(w, field->type, end) +
            hlsl_size(w, field->type, is_row_major || field->is_row_major);
   return whole_registers(end);
}

/* ---- Stored types ---- */

/* How a value lies in its buffer. */
struct storage_form {
   bool is_row_major; /* then a matrix is stored as its transpose */
   bool is_field;     /* then arrays and matrices have whole registers, in model 4 */
};

static const struct type *stored_type(const struct writer *w, const struct type *type,
                                      struct storage_form form, bool is_element)
{
   /* An int or a bool would be given an i# or a b# as well, at the compiler's whim. */
   if (w->is_model3)
      return type_basic(TYPE_FLOAT, type->rows, type->columns);
   /* vkd3d tests a stored bool by a selection, which Wine gets wrong under a variable index. */
   if (type->kind == TYPE_BOOL && is_element)
      type = VECTOR_TYPE(TYPE_INT, type->rows);
   if (!form.is_field)
      return type;
   if (!type_is_matrix(type))
      return is_element ? VECTOR_TYPE(type->kind, 4) : type;
   return MATRIX_TYPE(form.is_row_major ? type->rows : type->columns, 4);
}

static const char *stored_struct(struct writer *w, const struct type *type, bool is_row_major);

static const char *stored_declarator(struct writer *w, const struct type *type, const char *name,
                                     struct storage_form form)
{
   const struct type *element = type_without_array(type);
   if (type->element)
      name = FORMAT(w, "%s[%u]", name, type->length);
   if (element->kind == TYPE_STRUCT)
      return FORMAT(w, "%s %s", stored_struct(w, element, form.is_row_major), name);
   return FORMAT(w, "%s%s %s", type_is_matrix(element) ? "row_major " : "",
                 hlsl_type(w, stored_type(w, element, form, type->element)), name);
}

static void pad(const struct writer *w, struct text *text, unsigned from, unsigned to)
{
   for (; !w->is_model3 && from < to; from += sizeof(float))
      text_printf(text, "    float dx_pad%u;\n", from);
}

static const char *stored_struct(struct writer *w, const struct type *type, bool is_row_major)
{
   const char *name = map_get(&w->stored_structs[is_row_major], type);
   if (name)
      return name;
   struct text text = {.arena = w->arena};
   unsigned end = 0;
   for (unsigned i = 0; i < type->length; i++) {
      const struct field *field = &type->fields[i];
      if (!hlsl_has_data(field->type))
         continue;
      struct storage_form form = {is_row_major || field->is_row_major, true};
      unsigned start = hlsl_align(w, field->type, end);
      pad(w, &text, end, start);
      text_printf(&text, "    %s;\n",
                  stored_declarator(w, field->type, hlsl_field(w, type, i), form));
      end = start + hlsl_size(w, field->type, form.is_row_major);
   }
   pad(w, &text, end, whole_registers(end));
   name = hlsl_type_name(w, FORMAT(w, "%s_stored", hlsl_struct_stem(type)));
   text_printf(&w->types, "struct %s {\n%s};\n\n", name, text_string(&text));
   map_put(w->arena, &w->stored_structs[is_row_major], type, (void *)name);
   return name;
}

/* ---- Reading ---- */

struct stored_value {
   const char *text;
   const struct type *type;
   struct storage_form form;
   bool is_element;
};

static struct stored_value member_of(struct stored_value whole, unsigned index, const char *text)
{
   bool is_field = whole.type->kind == TYPE_STRUCT;
   struct storage_form form = {
      whole.form.is_row_major || (is_field && whole.type->fields[index].is_row_major),
      whole.form.is_field || is_field,
   };
   return (struct stored_value){
      .text = text, .type = type_member(whole.type, index), .form = form, .is_element = !is_field};
}

static bool is_block_array(const struct type *type)
{
   return type->element && type->element->is_block;
}

static struct stored_value find_value(struct writer *w, const struct tree_expression *e)
{
   if (e->kind == TREE_VARIABLE)
      return (struct stored_value){.text = w->variables[e->variable->index].name, .type = e->type};
   struct stored_value whole = find_value(w, e->operands[0]);
   double index;
   if (!is_block_array(whole.type))
      return member_of(whole, e->kind == TREE_FIELD ? e->field : 0,
                       FORMAT(w, "%s%s", whole.text, hlsl_part_suffix(w, e)));
   if (!hlsl_constant_number(e->operands[1], &index))
      compiler_fail(w->c, *e->position, "this index of an array of blocks has to be a number");
   const struct variable *v = &w->variables[e->operands[0]->variable->index];
   return member_of(whole, 0, v->element_names[(unsigned)index]);
}

static struct code unpack(struct writer *w, struct stored_value value)
{
   const struct type *type = value.type;
   if (!type_is_aggregate(type)) {
      const struct type *stored = stored_type(w, type, value.form, value.is_element);
      if (value.form.is_row_major && type_is_matrix(type))
         return CODE(w, BINDS_POSTFIX, "transpose((%s)%s)",
                     hlsl_type(w, MATRIX_TYPE(type->rows, type->columns)), value.text);
      if (stored != type && (type_is_matrix(type) || stored->kind != type->kind))
         return CODE(w, BINDS_PREFIX, "(%s)%s", hlsl_type(w, type), value.text);
      return (struct code){
         hlsl_components(w, (struct typed_text){value.text, stored}, 0, type->size), BINDS_POSTFIX};
   }
   const struct type *element = type_without_array(type);
   if (type_is_basic(element) && !value.form.is_row_major &&
       stored_type(w, element, value.form, true) == element)
      return (struct code){value.text, BINDS_POSTFIX};
   struct text text = {.arena = w->arena};
   for (unsigned i = 0; i < type->length; i++)
      if (hlsl_has_data(type_member(type, i)))
         text_printf(&text, "%s%s", text.length ? ", " : "{",
                     unpack(w, member_of(value, i, hlsl_member(w, value.text, type, i))).text);
   text_add(&text, "}");
   return (struct code){text.bytes, BINDS_POSTFIX};
}

struct code hlsl_read_uniform(struct writer *w, const struct tree_expression *e)
{
   return unpack(w, find_value(w, e));
}

/* ---- Declarations ---- */

static void declare_at(struct writer *w, struct text *text, const char *declarator, unsigned offset)
{
   static const char *const components[] = {"", ".y", ".z", ".w"};
   text_printf(
      text, w->is_model3 ? "uniform %s : register(c%u%s);\n" : "    %s : packoffset(c%u%s);\n",
      declarator, offset / REGISTER_BYTES, components[offset % REGISTER_BYTES / sizeof(float)]);
}

unsigned hlsl_place_uniform(struct writer *w, const struct type *type, const char *name)
{
   unsigned offset = hlsl_align(w, type, w->result->uniform_size);
   w->result->uniform_size = offset + hlsl_size(w, type, false);
   unsigned limit = !w->is_model3                            ? BUFFER_REGISTERS
                    : w->shader->stage == ARBSL_STAGE_VERTEX ? MODEL3_VERTEX_REGISTERS
                                                             : MODEL3_FRAGMENT_REGISTERS;
   if (w->result->uniform_size > limit * REGISTER_BYTES)
      compiler_fail(w->c, *w->position, "'%s' is beyond the %u constant registers of a %s shader",
                    name, limit, stage_name(w->shader->stage));
   declare_at(w, &w->uniforms, stored_declarator(w, type, name, (struct storage_form){0}), offset);
   return offset;
}

void hlsl_add_uniform(struct writer *w, const struct tree_variable *variable, const char *name)
{
   unsigned offset = hlsl_place_uniform(w, variable->type, name);
   member_list members = hlsl_list_members(w, variable);
   VECTOR_FOREACH (member, &members) {
      if (type_holds_sampler(member->type))
         continue;
      struct arbsl_hlsl_binding *binding =
         hlsl_add_binding(w, ARBSL_HLSL_UNIFORMS, member->name, member->type);
      if (variable->storage == STORAGE_UNIFORM)
         binding->location = (int)(variable->location + member->component);
      binding->offset = offset + member->offset;
      binding->array_stride =
         member->type->element ? std140_stride(member->type->element, false) : 0;
   }
}

static void add_buffer(struct writer *w, struct text *text, const char *name, unsigned slot,
                       const struct text *members)
{
   if (members->length && w->is_model3)
      text_printf(text, "%s\n", members->bytes);
   else if (members->length)
      text_printf(text, "cbuffer %s : register(b%u) {\n%s};\n\n", name, slot, members->bytes);
}

/* The program has laid it out already. */
static void list_block(struct writer *w, unsigned location, unsigned slot)
{
   const struct arbsl_variable *uniforms = w->program->variables[ARBSL_UNIFORMS].items;
   const struct arbsl_block *block = w->program->blocks.items;
   while (uniforms[block->first_uniform].location != (int)location)
      block++;
   if (slot == BUFFER_COUNT || block->size > (size_t)BUFFER_REGISTERS * REGISTER_BYTES)
      compiler_fail(w->c, *w->position, "'%s' does not fit in Direct3D's constant buffers",
                    block->name);
   struct arbsl_hlsl_binding *binding = hlsl_add_binding(w, ARBSL_HLSL_BLOCKS, block->name, NULL);
   binding->slot = slot;
   binding->size = (unsigned)block->size;

   for (size_t i = 0; i < block->uniform_count; i++) {
      const struct arbsl_variable *member = &uniforms[block->first_uniform + i];
      binding =
         hlsl_add_binding(w, ARBSL_HLSL_UNIFORMS, member->name,
                          type_basic((enum type_kind)member->base, member->rows, member->columns));
      binding->length = member->length;
      binding->location = member->location;
      binding->slot = slot;
      binding->offset = member->offset;
      binding->array_stride = member->array_stride;
      binding->row_major = member->row_major;
   }
}

void hlsl_add_blocks(struct writer *w, const struct tree_variable *variable)
{
   const struct type *type = variable->type, *block = type_without_array(type);
   if (w->is_model3)
      compiler_fail(w->c, *w->position, "shader model 3 has no uniform blocks, such as '%s'",
                    block->name);
   struct variable *v = &w->variables[variable->index];
   unsigned count = type->element ? type->length : 1;
   v->element_names = ARENA_ARRAY(w->arena, const char *, count);
   for (unsigned i = 0; i < count; i++) {
      unsigned slot = FIRST_BLOCK_BUFFER + w->result->bindings[ARBSL_HLSL_BLOCKS].count;
      list_block(w, variable->location + i * block->size, slot);
      const char *name =
         type->element ? hlsl_global_name(w, FORMAT(w, "%s_%u", v->name, i)) : v->name;
      v->element_names[i] = name;
      struct text member = {.arena = w->arena};
      text_printf(&member, "    %s;\n",
                  stored_declarator(w, block, name, (struct storage_form){0}));
      add_buffer(w, &w->resources, hlsl_global_name(w, FORMAT(w, "%s_buffer", name)), slot,
                 &member);
   }
}

void hlsl_declare_buffers(struct writer *w, struct text *text)
{
   struct text constants = {.arena = w->arena};
   FOREACH_BIT (i, w->driver_constants)
      declare_at(w, &constants, FORMAT(w, "float4 %s", driver_names[i]), i * REGISTER_BYTES);
   add_buffer(w, text, "dx_Driver", DRIVER_BUFFER, &constants);
   add_buffer(w, text, "dx_Uniforms", UNIFORM_BUFFER, &w->uniforms);
   w->result->uniform_size = whole_registers(w->result->uniform_size);
}
