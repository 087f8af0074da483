/* Places the generic attributes (GL 2.1 section 2.15.3). A set of locations is a mask. */
#include "compiler/glsl/linker.h"

enum { MAX_COLUMNS = 4 };

static bool is_attribute(const struct global *global, bool is_builtin)
{
   return global->symbol.storage == STORAGE_INPUT &&
          global->symbol.declaration->is_builtin == is_builtin;
}

static unsigned span(const struct global *attribute, unsigned location)
{
   return ((1U << attribute->symbol.type->columns) - 1) << location;
}

static bool fits(const struct linker *l, const struct global *attribute, unsigned location)
{
   return (uint64_t)location + attribute->symbol.type->columns <= l->limits.vertex_attribs;
}

/* The last binding of a name holds. */
static const struct arbsl_attribute_binding *find_binding(const struct linker *l, const char *name)
{
   for (size_t i = l->options.binding_count; i-- > 0;)
      if (same_text(l->options.bindings[i].name, name))
         return &l->options.bindings[i];
   return NULL;
}

/* Returns the locations that it took: none if there is no room beside `avoided`. */
static unsigned place_first_fit(const struct linker *l, struct global *attribute, unsigned avoided)
{
   for (unsigned location = 0; fits(l, attribute, location); location++) {
      if (!(span(attribute, location) & avoided)) {
         attribute->symbol.location = ATTRIBUTE_GENERIC + location;
         return span(attribute, location);
      }
   }
   return 0;
}

/* `aliased` has the generic locations that ARB programs share with the conventional attributes. */
static unsigned place_automatically(struct linker *l, struct global *attribute, unsigned taken,
                                    unsigned aliased)
{
   unsigned placed = place_first_fit(l, attribute, taken | aliased);
   /* Attribute 0 is gl_Vertex in GL itself. */
   if (!placed)
      placed = place_first_fit(l, attribute, taken | (aliased & 1));
   if (!placed)
      compiler_error(l->c, attribute->symbol.declaration->position,
                     "there is no room for '%s' in the %u attribute locations",
                     attribute->symbol.name, l->limits.vertex_attribs);
   return placed;
}

static unsigned place_as_bound(struct linker *l, struct global *attribute, unsigned location)
{
   if (!fits(l, attribute, location)) {
      compiler_error(l->c, attribute->symbol.declaration->position,
                     "'%s' is bound to location %u, and does not fit in the %u attribute locations",
                     attribute->symbol.name, location, l->limits.vertex_attribs);
      return 0;
   }
   attribute->symbol.location = ATTRIBUTE_GENERIC + location;
   return span(attribute, location);
}

static unsigned place_as_declared(struct linker *l, struct global *attribute, unsigned taken)
{
   const struct ast_variable *declaration = attribute->symbol.declaration;
   unsigned placed = place_as_bound(l, attribute, declaration->location);
   if ((placed & taken) && (l->language->features & FEATURE_ES))
      compiler_error(l->c, declaration->position, "'%s' shares its location with another attribute",
                     declaration->name);
   return placed;
}

void link_attributes(struct linker *l)
{
   const struct stage_linker *stage = &l->stages[ARBSL_STAGE_VERTEX];
   unsigned taken = 0, aliased = 0;
   VECTOR(struct global *) unbound = {0};
   VECTOR_FOREACH (item, &stage->active) {
      struct global *global = *item;
      const struct ast_variable *declaration = global->symbol.declaration;
      if (is_attribute(global, true) && global->symbol.type->kind == TYPE_FLOAT)
         aliased |= 1U << (global->symbol.location - ATTRIBUTE_VERTEX);
      if (!is_attribute(global, false))
         continue;
      const struct arbsl_attribute_binding *binding = find_binding(l, global->symbol.name);
      if (declaration->has_location)
         taken |= place_as_declared(l, global, taken);
      else if (binding)
         taken |= place_as_bound(l, global, binding->location);
      else
         VECTOR_PUSH(l->c->scratch, &unbound, global);
   }

   /* The widest first, while there are long runs of free locations. */
   for (unsigned columns = MAX_COLUMNS; columns > 0; columns--)
      VECTOR_FOREACH (attribute, &unbound)
         if ((*attribute)->symbol.type->columns == columns)
            taken |= place_automatically(l, *attribute, taken, aliased);

   unsigned count = (unsigned)(__builtin_popcount(taken) + __builtin_popcount(aliased));
   if (count > l->limits.vertex_attribs)
      compiler_error(l->c, stage->linked.main->position,
                     "the vertex shader uses %u generic and conventional attributes, and the "
                     "limit is %u",
                     count, l->limits.vertex_attribs);
}
