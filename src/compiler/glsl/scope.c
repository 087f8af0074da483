/* What names mean (GLSL 1.20 section 4.2), and which function uses which. */
#include "compiler/glsl/keywords.h"
#include "compiler/glsl/parser.h"

void open_scope(struct parser *p)
{
   p->scope_depth++;
}

void close_scope(struct parser *p)
{
   for (; p->bindings && p->bindings->depth == p->scope_depth;
        p->bindings = p->bindings->previous) {
      struct ast_variable *variable = p->bindings->variable;
      if (variable && type_is_unsized(variable->type))
         variable->type =
            type_array(p->c->arena, variable->type->element, MAX2(variable->used_length, 1));
      p->bindings->name->binding = p->bindings->hidden;
   }
   p->scope_depth--;
}

static bool is_reserved(const struct name *name)
{
   return starts_with(name->text, "gl_");
}

/* A built-in variable is made when it is first named. */
struct binding *find_binding(struct parser *p, struct name *name)
{
   if (name->binding || !is_reserved(name))
      return name->binding;
   struct binding builtin = {.name = name};
   if (find_builtin_variable(p, name->text, &builtin))
      name->binding = arena_copy(p->c->scratch, &builtin, sizeof builtin);
   return name->binding;
}

void check_unreserved(struct parser *p, struct position at, const struct name *name)
{
   if (is_reserved(name))
      tolerate(p, at, "'%s' starts with 'gl_', which is reserved", name->text);
}

struct name *intern_name(struct parser *p, const char *text)
{
   return name_intern(p->c, &p->pp.names, text, strlen(text));
}

struct binding *push_binding(struct parser *p, struct name *name)
{
   struct binding *binding = ARENA_NEW(p->c->scratch, struct binding);
   *binding = (struct binding){name, .depth = p->scope_depth, name->binding, p->bindings};
   return p->bindings = name->binding = binding;
}

struct binding *bind_name(struct parser *p, struct position at, struct name *name,
                          struct ast_variable *variable, const struct type *type)
{
   bool hides_functions = !variable || has_rule(p, RULE_ONE_NAMESPACE);
   const struct binding *earlier = find_binding(p, name);
   bool is_builtin = earlier && is_reserved(name);
   bool is_taken = earlier && earlier->depth == p->scope_depth;
   if (is_builtin && p->c->is_lenient)
      reject(p, at, "'%s' is already declared, in another way", name->text);
   else if (is_reserved(name))
      check_unreserved(p, at, name);
   else if (!p->scope_depth &&
            (name->is_block_name || (is_taken && (variable || earlier->variable))))
      reject(p, at, "'%s' is already declared in this scope", name->text);
   else if (is_taken || (!p->scope_depth && name->overloads && hides_functions))
      tolerate(p, at, "'%s' is already declared in this scope", name->text);

   struct binding *binding = push_binding(p, name);
   binding->variable = variable;
   binding->type = type;
   return binding;
}

struct ast_expression *reject_undeclared(struct parser *p, struct position at, struct name *name)
{
   if (name->is_excused)
      return &p->invalid;
   name->is_excused = true;
   const struct keyword *keyword = find_keyword(name->text);
   if (keyword && keyword->type)
      return reject(p, at, "'%s' needs %s", name->text, requirement_text(p, keyword->needs));
   if (name->overloads)
      return reject(p, at, "'%s' is a function, not a variable", name->text);
   if (is_reserved(name))
      return reject(p, at, "'%s' is not built into a %s shader of %s", name->text,
                    stage_name(p->shader->stage), p->pp.dialect.language->title);
   return reject(p, at, "'%s' is not declared", name->text);
}

/* Where to record the use of a global or a function; NULL if it is there already. */
static struct ast_uses *uses_lacking(struct parser *p, const void *used)
{
   struct ast_uses *uses = p->function ? &p->function->uses : &p->shader->initializer_uses;
   struct map *users = &p->users[p->function != NULL];
   if (map_get(users, used) == uses)
      return NULL;
   map_put(p->c->scratch, users, used, uses);
   return uses;
}

void note_global(struct parser *p, struct ast_variable *variable)
{
   struct ast_uses *uses = uses_lacking(p, variable);
   if (uses)
      VECTOR_PUSH(p->c->arena, &uses->globals, variable);
}

void note_call(struct parser *p, const struct ast_expression *call)
{
   call->function->is_needed |= !p->dead_depth;
   struct ast_uses *uses = uses_lacking(p, call->function);
   if (uses)
      VECTOR_PUSH(p->c->arena, &uses->calls, call);
}
