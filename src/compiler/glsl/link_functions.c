/* Finds the body for each call, and what main() can reach (GLSL 1.20 section 6.1). */
#include "compiler/glsl/linker.h"

struct definition {
   const struct ast_function *function;
   struct definition *next_overload;
   enum { NOT_VISITED, ON_PATH, VISITED } state;
};

static bool same_parameter_types(struct linker *l, const struct ast_function *a,
                                 const struct ast_function *b)
{
   if (a->parameter_count != b->parameter_count)
      return false;
   for (unsigned i = 0; i < a->parameter_count; i++)
      if (!link_types_match(l, a->parameters[i]->type, b->parameters[i]->type))
         return false;
   return true;
}

static struct definition *find_definition(struct linker *l, struct stage_linker *stage,
                                          const struct ast_function *function)
{
   struct definition *found = map_get(&stage->definitions_by_name, link_name(l, function->name));
   while (found && !same_parameter_types(l, found->function, function))
      found = found->next_overload;
   return found;
}

/* "mix(vec3, float)" */
static const char *signature(struct linker *l, const struct ast_function *function)
{
   struct text text = {.arena = l->c->scratch};
   text_printf(&text, "%s(", function->name);
   for (unsigned i = 0; i < function->parameter_count; i++) {
      text_add(&text, i ? ", " : "");
      type_print(&text, function->parameters[i]->type);
   }
   text_add(&text, ")");
   return text_string(&text);
}

struct visit {
   struct definition *definition; /* NULL for the initialisers of a shader */
   const struct ast_uses *uses;
   unsigned next_call;
};

/* The call graph of one stage. */
struct call_graph {
   struct linker *l;
   struct stage_linker *stage;
   struct map definitions; /* each ast_function, to its struct definition if there is one */
   VECTOR(struct definition *) all;
   /* The calls being followed. A chain of them may be too long for the C stack. */
   VECTOR(struct visit) path;
   bool is_reachable; /* the walk started at code that runs */
};

static void define(struct call_graph *graph, const struct ast_function *function)
{
   struct linker *l = graph->l;
   struct arena *scratch = l->c->scratch;
   struct stage_linker *stage = graph->stage;
   struct definition *definition = find_definition(l, stage, function);
   if (definition) {
      compiler_error(l->c, function->position, "'%s' is also defined in another %s shader",
                     signature(l, function), stage_name(stage->linked.stage));
   } else {
      const struct name *name = link_name(l, function->name);
      definition = ARENA_NEW(scratch, struct definition);
      *definition = (struct definition){
         .function = function, .next_overload = map_get(&stage->definitions_by_name, name)};
      map_put(scratch, &stage->definitions_by_name, name, definition);
      VECTOR_PUSH(scratch, &graph->all, definition);
   }
   map_put(scratch, &graph->definitions, function, definition);
}

static void resolve_prototype(struct call_graph *graph, const struct ast_function *prototype)
{
   struct linker *l = graph->l;
   struct definition *definition = find_definition(l, graph->stage, prototype);
   if (!definition)
      return;
   map_put(l->c->scratch, &graph->definitions, prototype, definition);

   const struct ast_function *function = definition->function;
   if (!link_types_match(l, prototype->return_type, function->return_type))
      compiler_error(l->c, prototype->position, "'%s' is defined with a different return type",
                     signature(l, prototype));
   for (unsigned i = 0; i < function->parameter_count; i++)
      if (prototype->parameters[i]->direction != function->parameters[i]->direction)
         compiler_error(l->c, prototype->position,
                        "'%s' is defined with a different qualifier on parameter %u",
                        signature(l, prototype), i + 1);
}

static void enter(struct call_graph *graph, struct definition *definition,
                  const struct ast_uses *uses)
{
   if (definition)
      definition->state = ON_PATH;
   VECTOR_PUSH(graph->l->c->scratch, &graph->path, {.definition = definition, .uses = uses});
   if (!graph->is_reachable)
      return;
   VECTOR_FOREACH (variable, &uses->globals) {
      struct global *global = map_get(&graph->l->globals, *variable);
      global->is_active = true;
   }
}

static void follow_call(struct call_graph *graph, const struct ast_expression *call)
{
   struct linker *l = graph->l;
   struct linked_stage *linked = &graph->stage->linked;
   struct definition *callee = map_get(&graph->definitions, call->function);
   if (!callee) {
      if (graph->is_reachable && call->function->is_needed)
         compiler_error(l->c, call->position, "no %s shader defines '%s'",
                        stage_name(linked->stage), signature(l, call->function));
      return;
   }
   if (graph->is_reachable)
      map_put(l->c->scratch, &linked->definitions, call->function, (void *)callee->function);
   if (callee->state == ON_PATH)
      compiler_error(l->c, call->position, "this call of '%s' is recursive, which GLSL forbids",
                     signature(l, call->function));
   else if (callee->state == NOT_VISITED)
      enter(graph, callee, &callee->function->uses);
}

static void walk(struct call_graph *graph, struct definition *root, const struct ast_uses *uses)
{
   if (root && root->state != NOT_VISITED)
      return;
   enter(graph, root, uses);
   while (graph->path.count) {
      struct visit *visit = &VECTOR_LAST(&graph->path);
      if (visit->next_call < visit->uses->calls.count) {
         follow_call(graph, visit->uses->calls.items[visit->next_call++]);
         continue;
      }
      if (visit->definition)
         visit->definition->state = VISITED;
      graph->path.count--;
   }
}

void link_functions(struct linker *l, struct stage_linker *stage)
{
   struct call_graph graph = {.l = l, .stage = stage};
   VECTOR_FOREACH (shader, &stage->shaders)
      VECTOR_FOREACH (function, &(*shader)->functions)
         if ((*function)->is_defined)
            define(&graph, *function);
   VECTOR_FOREACH (shader, &stage->shaders)
      VECTOR_FOREACH (function, &(*shader)->functions)
         if (!(*function)->is_defined)
            resolve_prototype(&graph, *function);

   graph.is_reachable = true;
   struct definition *entry = find_definition(l, stage, &(struct ast_function){.name = "main"});
   if (entry) {
      stage->linked.main = entry->function;
      walk(&graph, entry, &entry->function->uses);
   } else {
      compiler_error(l->c, (struct position){0}, "no %s shader defines 'main()'",
                     stage_name(stage->linked.stage));
   }
   VECTOR_FOREACH (shader, &stage->shaders)
      walk(&graph, NULL, &(*shader)->initializer_uses);

   /* Recursion is an error even where nothing calls it. */
   graph.is_reachable = false;
   VECTOR_FOREACH (definition, &graph.all)
      walk(&graph, *definition, &(*definition)->function->uses);
}
