#include "compiler/arb/layout.h"

#include <stdlib.h>

#include "compiler/glsl/names.h"

/* Varyings share sets before they take these, which gl_TexCoord or gl_PointCoord may need. */
enum { SPARE_SETS = 2 };

/* Those that a vertex program may supply. */
static const struct builtin {
   const char *name, *type_name;
   unsigned slot, size;
} builtins[] = {
   {"gl_Color", "vec4", VARYING_COLOR, 4},
   {"gl_SecondaryColor", "vec4", VARYING_SECONDARY_COLOR, 4},
   {"gl_FogFragCoord", "float", VARYING_FOG_COORD, 1},
   {"gl_FrontFacing", "bool", VARYING_FRONT_FACING, 1},
#define TEX_COORD(n)                                            \
   {                                                            \
      "gl_TexCoord[" #n "]", "vec4", VARYING_TEX_COORD + (n), 4 \
   }
   TEX_COORD(0),
   TEX_COORD(1),
   TEX_COORD(2),
   TEX_COORD(3),
   TEX_COORD(4),
   TEX_COORD(5),
   TEX_COORD(6),
   TEX_COORD(7),
};

typedef VECTOR(struct arbsl_arb_varying) varying_list;

static const char *component_name(struct arena *arena, unsigned component)
{
   return arena_printf(arena, "%s.%c", arb_varying_name(component / 4), "xyzw"[component % 4]);
}

/* Returns its components, which start as NULL. */
static const char **add_varying(struct arena *arena, varying_list *list, const char *name,
                                const char *type_name, unsigned length, unsigned size)
{
   const char **components = ARENA_ARRAY(arena, const char *, size);
   VECTOR_PUSH(
      arena, list,
      {arena_strdup(arena, name), arena_strdup(arena, type_name), length, components, size});
   return components;
}

static const struct arbsl_arb_varyings *finish(struct arena *arena, varying_list list,
                                               bool keeps_builtins)
{
   struct arbsl_arb_varyings layout = {.size = sizeof layout,
                                       .list = list.items,
                                       .count = list.count,
                                       .keeps_builtins = keeps_builtins};
   return arena_copy(arena, &layout, sizeof layout);
}

/* ---- The declarations, member by member ---- */

/* A varying, or a member of one, that is no struct. */
struct leaf {
   const char *name;
   const struct type *type;
   const struct declared_varying *whole;
   unsigned first_slot; /* within the whole */
};

typedef VECTOR(struct leaf) leaf_list;

static void add_leaves(struct arena *arena, leaf_list *leaves, struct leaf part)
{
   const struct type *type = part.type;
   if (type_without_array(type)->kind != TYPE_STRUCT) {
      VECTOR_PUSH(arena, leaves, part);
      return;
   }
   /* No layout holds more, and the unused rest of an array may be huge. */
   unsigned end = MAX2(part.whole->slot_count, 4 * MAX_TEXTURE_COORDS);
   unsigned count = type_is_unsized(type) ? end : type->length;
   for (unsigned i = 0; i < count && part.first_slot < end; i++) {
      struct leaf member = part;
      member.type = type_member(type, i);
      member.name = type->element ? arena_printf(arena, "%s[%u]", part.name, i)
                                  : arena_printf(arena, "%s.%s", part.name, type->fields[i].name);
      add_leaves(arena, leaves, member);
      part.first_slot += type_slot_count(member.type);
   }
}

static leaf_list list_leaves(const struct translation *t)
{
   leaf_list leaves = {0};
   VECTOR_FOREACH (varying, &t->program->declared_varyings)
      add_leaves(t->c->scratch, &leaves,
                 (struct leaf){.name = varying->name, .type = varying->type, .whole = varying});
   return leaves;
}

static unsigned rows_of(const struct leaf *leaf)
{
   return type_without_array(leaf->type)->rows;
}

/* ---- A layout from the declarations ---- */

static void check_declarations(const struct translation *t)
{
   unsigned size = 0, sets = t->profile.texture_coords;
   VECTOR_FOREACH (varying, &t->program->declared_varyings) {
      if (type_is_unsized(varying->type))
         compiler_fail(t->c, varying->position,
                       "'%s' needs a length, since this stage is compiled without the other",
                       varying->name);
      if (varying->interpolation != ARBSL_SMOOTH && varying->slot_count)
         compiler_fail(t->c, varying->position, "ARB programs have no '%s' varyings",
                       varying->interpolation == ARBSL_FLAT ? "flat" : "noperspective");
      size += varying->type->size;
      if (size > 4 * sets)
         compiler_fail(t->c, varying->position,
                       "with '%s' the varyings need more than the %u texture coordinates that "
                       "there are; a stage that is compiled alone keeps all that it declares",
                       varying->name, sets);
   }
}

/* Then no stage with these declarations can use any, so one that uses none loses nothing. */
static bool are_unused_and_too_many(const struct translation *t)
{
   uint64_t size = 0;
   VECTOR_FOREACH (varying, &t->program->declared_varyings) {
      if (varying->slot_count)
         return false;
      size += varying->type->size;
   }
   return size > 4 * (uint64_t)t->profile.texture_coords;
}

static int compare_leaves(const void *left, const void *right)
{
   const struct leaf *a = left, *b = right;
   return rows_of(a) != rows_of(b) ? (int)rows_of(b) - (int)rows_of(a) : strcmp(a->name, b->name);
}

static unsigned emptiest_set(const unsigned *filled, unsigned sets)
{
   unsigned best = 0;
   for (unsigned set = 1; set < sets; set++)
      best = filled[set] < filled[best] ? set : best;
   return best;
}

/*
 * Puts each vector in the emptiest of so many sets, and so at the front of one if it can: some
 * chips pay for a swizzled coordinate. Returns false if a vector had to be split.
 */
static bool fill_sets(const leaf_list *leaves, unsigned sets, unsigned *components)
{
   unsigned filled[MAX_TEXTURE_COORDS] = {0}, set = 0;
   bool is_whole = true;
   VECTOR_FOREACH (leaf, leaves) {
      for (unsigned i = 0; i < leaf->type->size; i++) {
         bool starts_vector = i % rows_of(leaf) == 0;
         if (starts_vector || filled[set] == 4) {
            set = emptiest_set(filled, sets);
            is_whole &= starts_vector;
         }
         if (filled[set] == 4)
            return false;
         *components++ = 4 * (VARYING_TEX_COORD + set) + filled[set]++;
      }
   }
   return is_whole;
}

/*
 * Which of gl_TexCoord a stage uses is no declaration, so the varyings cannot make way for it. One
 * whose set they take goes to the other end.
 */
static unsigned set_of_displaced(const struct translation *t, unsigned set)
{
   return t->profile.texture_coords - 1 - set;
}

const struct arbsl_arb_varyings *arb_lay_out_declarations(const struct translation *t)
{
   struct arena *arena = t->c->arena;
   if (are_unused_and_too_many(t))
      return finish(arena, (varying_list){0}, true);
   check_declarations(t);
   leaf_list leaves = list_leaves(t);
   if (leaves.count)
      qsort(leaves.items, leaves.count, sizeof *leaves.items, compare_leaves);
   unsigned components[4 * MAX_TEXTURE_COORDS] = {0}, most = t->profile.texture_coords;
   unsigned sets = most > SPARE_SETS ? most - SPARE_SETS : 1;
   while (!fill_sets(&leaves, sets, components) && sets < most)
      sets++;

   varying_list list = {0};
   unsigned taken = 0;
   const unsigned *next = components;
   VECTOR_FOREACH (leaf, &leaves) {
      const struct type *type = leaf->type;
      const char **names = add_varying(arena, &list, leaf->name, type_without_array(type)->name,
                                       type->length, type->size);
      for (unsigned i = 0; i < type->size; i++, next++) {
         names[i] = component_name(arena, *next);
         taken = MAX2(taken, *next / 4 - VARYING_TEX_COORD + 1);
      }
   }
   for (const struct builtin *b = builtins; b < builtins + COUNT_OF(builtins); b++) {
      if (b->slot < VARYING_TEX_COORD || b->slot >= VARYING_TEX_COORD + taken)
         continue;
      unsigned set = set_of_displaced(t, b->slot - VARYING_TEX_COORD);
      const char **names = add_varying(arena, &list, b->name, b->type_name, 0, b->size);
      for (unsigned i = 0; i < b->size && set >= taken; i++)
         names[i] = component_name(arena, 4 * (VARYING_TEX_COORD + set) + i);
   }
   return finish(arena, list, true);
}

/* ---- A layout from the routes ---- */

/* NULL if the fragment program does not take that input from the vertex program. */
static const char *routed_name(const struct translation *t, unsigned input)
{
   const struct arb_stage *fragment = &t->stages[ARBSL_STAGE_FRAGMENT];
   if (input >= fragment->routes.count || !fragment->routes.items[input].scale)
      return NULL;
   unsigned component = fragment->routes.items[input].component, slot = component / 4;
   int sprite_unit = t->bindings.point_coord_unit;
   if (slot == VARYING_FRONT_FACING ||
       (sprite_unit >= 0 && slot == VARYING_TEX_COORD + (unsigned)sprite_unit))
      return NULL;
   return component_name(t->c->arena, component);
}

const struct arbsl_arb_varyings *arb_list_routes(const struct translation *t)
{
   struct arena *arena = t->c->arena;
   varying_list list = {0};
   VECTOR_FOREACH (v, &t->program->variables[ARBSL_VARYINGS]) {
      if (v->location < 0)
         continue;
      unsigned size = MAX2(v->length, 1) * v->columns * v->rows;
      const char **names = add_varying(arena, &list, v->name, v->type_name, v->length, size);
      for (unsigned i = 0; i < size; i++)
         names[i] = routed_name(t, 4 * (v->location + i / v->rows) + i % v->rows);
   }
   for (const struct builtin *b = builtins; b < builtins + COUNT_OF(builtins); b++) {
      const char **names = add_varying(arena, &list, b->name, b->type_name, 0, b->size);
      bool travels = false;
      for (unsigned i = 0; i < b->size; i++) {
         names[i] = routed_name(t, 4 * b->slot + i);
         travels |= names[i] != NULL;
      }
      list.count -= !travels;
   }
   return finish(arena, list, !t->stages[ARBSL_STAGE_FRAGMENT].g);
}

/* ---- Following a layout ---- */

struct follower {
   const struct translation *t;
   struct arbsl_arb_varyings layout;
   struct name_table names;
   struct map entries; /* by name */
   struct arb_places places;
};

static const struct name *intern(struct follower *f, const char *name)
{
   return name_intern(f->t->c, &f->names, name, strlen(name));
}

static int find_component(const struct follower *f, const struct arbsl_arb_varying *entry,
                          unsigned index)
{
   const char *name = index < entry->component_count ? entry->components[index] : NULL;
   if (!name)
      return -1;
   for (const struct builtin *b = builtins; b < builtins + COUNT_OF(builtins); b++) {
      const char *vector = arb_varying_name(b->slot);
      const char *rest = starts_with(name, vector) ? name + strlen(vector) : "";
      for (unsigned i = 0; i < b->size && b->slot != VARYING_FRONT_FACING; i++)
         if (same_text(rest, (char[]){'.', "xyzw"[i], 0}))
            return (int)(4 * b->slot + i);
   }
   compiler_fail(f->t->c, (struct position){0},
                 "the vertex program is said to have '%s' in '%s', where no varying can be",
                 entry->name, name);
}

static void place_builtin(struct follower *f, const struct builtin *b)
{
   const struct arbsl_arb_varying *entry = map_get(&f->entries, intern(f, b->name));
   bool stays = f->layout.keeps_builtins && b->slot != VARYING_FRONT_FACING;
   f->places.names[b->slot] = b->name;
   for (unsigned i = 0, own = 4 * b->slot; i < b->size; i++, own++)
      f->places.components[own] = entry ? find_component(f, entry, i) : stays ? (int)own : -1;
}

/* A vertex program that was linked with a fragment shader lists an array as far as it is used. */
static void check_type(const struct follower *f, const struct leaf *leaf,
                       const struct arbsl_arb_varying *entry)
{
   struct compiler *c = f->t->c;
   const struct type *type = leaf->type;
   bool may_be_cut = type->element && entry->length && !f->layout.keeps_builtins;
   bool has_length = type_is_unsized(type) ? entry->length > 0
                     : may_be_cut          ? entry->length <= type->length
                                           : entry->length == type->length;
   if (!has_length || !same_text(entry->type_name, type_without_array(type)->name))
      compiler_fail(c, leaf->whole->position, "'%s' is %s here, but %s%s in the vertex program",
                    leaf->name, type_spelling(c->scratch, type), entry->type_name,
                    entry->length ? arena_printf(c->scratch, "[%u]", entry->length) : "");
}

static void place_leaf(struct follower *f, const struct leaf *leaf)
{
   const struct arbsl_arb_varying *entry = map_get(&f->entries, intern(f, leaf->name));
   if (entry)
      check_type(f, leaf, entry);
   unsigned end = leaf->whole->slot_count, rows = rows_of(leaf);
   if (!type_is_unsized(leaf->type))
      end = MIN2(end, leaf->first_slot + type_slot_count(leaf->type));
   for (unsigned own = leaf->first_slot; own < end; own++) {
      unsigned slot = leaf->whole->location + own;
      f->places.names[slot] = leaf->name;
      for (unsigned i = 0; entry && i < rows; i++)
         f->places.components[4 * slot + i] =
            find_component(f, entry, (own - leaf->first_slot) * rows + i);
   }
}

static void enter_varying(struct follower *f, const struct arbsl_arb_varying *entry)
{
   if (!entry->name || !entry->type_name || (entry->component_count && !entry->components))
      compiler_fail(f->t->c, (struct position){0}, "a varying of the vertex program is incomplete");
   map_put(f->t->c->scratch, &f->entries, intern(f, entry->name), (void *)entry);
   for (unsigned i = 0; i < entry->component_count && !starts_with(entry->name, "gl_"); i++) {
      int past = find_component(f, entry, i) / 4 - VARYING_TEX_COORD + 1;
      f->places.spare_set = MAX2((int)f->places.spare_set, past);
   }
}

struct arb_places arb_find_places(const struct translation *t)
{
   struct follower f = {.t = t};
   read_options(&f.layout, sizeof f.layout, t->options.varyings);
   unsigned slot_count = VARYING_USER;
   VECTOR_FOREACH (varying, &t->program->declared_varyings)
      slot_count += varying->slot_count;
   f.places.count = 4 * slot_count;
   f.places.components = ARENA_ARRAY(t->c->scratch, int, f.places.count);
   f.places.names = ARENA_ARRAY(t->c->scratch, const char *, slot_count);
   memset(f.places.components, -1, f.places.count * sizeof *f.places.components);
   for (unsigned slot = VARYING_CLIP_DISTANCE; slot < VARYING_TEX_COORD; slot++)
      f.places.names[slot] = "gl_ClipDistance";

   for (size_t i = 0; i < f.layout.count; i++)
      enter_varying(&f, &f.layout.list[i]);
   for (const struct builtin *b = builtins; b < builtins + COUNT_OF(builtins); b++)
      place_builtin(&f, b);
   leaf_list leaves = list_leaves(t);
   VECTOR_FOREACH (leaf, &leaves)
      place_leaf(&f, leaf);
   return f.places;
}

void arb_warn_of_moved_coordinates(const struct translation *t)
{
   const struct ssa_graph *vertex = t->stages[ARBSL_STAGE_VERTEX].g;
   unsigned taken = arb_find_places(t).spare_set;
   for (unsigned set = 0; set < taken && set_of_displaced(t, set) >= taken; set++) {
      bool is_used =
         vertex && ssa_output(vertex, 4 * (VARYING_TEX_COORD + set_of_displaced(t, set)));
      for (unsigned i = 0; i < 4; i++)
         is_used |= routed_name(t, 4 * (VARYING_TEX_COORD + set) + i) != NULL;
      if (is_used)
         compiler_warning(t->c, (struct position){0},
                          "the varyings take set %u, so gl_TexCoord[%u] travels in set %u, where "
                          "fixed function does not have it",
                          set, set, set_of_displaced(t, set));
   }
}
