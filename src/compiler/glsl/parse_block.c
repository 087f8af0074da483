/* Uniform blocks (GLSL ES 3.00 section 4.3.7). A block is one uniform, of a struct type. */
#include "compiler/glsl/parser.h"

/* Without an instance name, each member's name stands for that field of the uniform. */
static void bind_members(struct parser *p, struct ast_variable *block, const struct type *whole)
{
   for (unsigned i = 0; i < whole->length; i++)
      bind_name(p, block->position, intern_name(p, whole->fields[i].name), block, NULL)->is_member =
         true;
}

static void parse_instance(struct parser *p, struct ast_variable *block)
{
   struct position at = token_position(p);
   struct name *name = expect_name(p);
   block->type = require_sized(p, at, parse_array_suffix(p, block->type), "a block");
   block->has_instance_name = true;
   if (name)
      bind_name(p, at, name, block, NULL);
}

static void parse_definition(struct parser *p, struct position at, struct name *name,
                             bool is_row_major)
{
   require_features(p, at, FEATURE_BLOCKS, "a uniform block");
   check_unreserved(p, at, name);
   if (name->is_block_name)
      reject(p, at, "there is already a block '%s'", name->text);
   else if (name->binding || name->overloads)
      reject(p, at, "'%s' is already declared in this scope", name->text);

   struct type *whole = ARENA_NEW(p->c->arena, struct type);
   *whole = (struct type){TYPE_STRUCT, name->text, .is_block = true};
   struct ast_variable *block = ARENA_NEW(p->c->arena, struct ast_variable);
   block->name = name->text;
   block->position = at;
   block->storage = STORAGE_UNIFORM;
   block->is_global = block->is_used_whole = true;
   block->type = parse_members(p, at, whole, is_row_major);
   if (p->token.kind == ';')
      bind_members(p, block, whole);
   else
      parse_instance(p, block);
   /* Only now, as drivers let its instance or a member share the name. */
   name->is_block_name = true;
   VECTOR_PUSH(p->c->arena, &p->shader->globals, block);
}

bool parse_block(struct parser *p, const struct specifier *specifier)
{
   const struct layout *layout = &specifier->layout;
   bool sets_defaults = p->token.kind == ';' && (layout->has_packing || layout->has_matrix_order);
   if (specifier->qualifier != TOKEN_UNIFORM ||
       !(sets_defaults || (p->token.kind == TOKEN_IDENTIFIER && !at_type(p))))
      return false;
   if (layout->has_location)
      reject(p, specifier->position, "a uniform cannot have a location");

   bool is_row_major = layout->has_matrix_order ? layout->is_row_major : p->is_row_major;
   if (sets_defaults) {
      p->is_row_major = is_row_major;
      return true;
   }
   struct position at = token_position(p);
   struct name *name = expect_name(p);
   if (p->token.kind == '{')
      parse_definition(p, at, name, is_row_major);
   else
      report_unknown_type(p, at, name);
   return true;
}
