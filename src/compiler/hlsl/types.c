/* Types and constants. A struct is defined when it is first named. */
#include <float.h>
#include <math.h>

#include "compiler/hlsl/writer.h"

struct definition {
   const char *name; /* NULL until it is defined */
   const char **fields;
};

bool hlsl_has_data(const struct type *type)
{
   type = type_without_array(type);
   for (unsigned i = 0; type->has_sampler_field && i < type->length; i++)
      if (hlsl_has_data(type->fields[i].type))
         return true;
   return !type_holds_sampler(type);
}

static struct definition *definition_of(struct writer *w, const struct type *type)
{
   struct definition *definition = map_get(&w->structs, type);
   if (definition)
      return definition;
   definition = ARENA_NEW(w->arena, struct definition);
   definition->fields = ARENA_ARRAY(w->arena, const char *, type->length);
   struct map siblings = {0};
   for (unsigned i = 0; i < type->length; i++)
      definition->fields[i] = hlsl_field_name(w, &siblings, type->fields[i].name);
   map_put(w->arena, &w->structs, type, definition);
   return definition;
}

const char *hlsl_field(struct writer *w, const struct type *type, unsigned field)
{
   return definition_of(w, type)->fields[field];
}

const char *hlsl_struct_stem(const struct type *type)
{
   /* The front end calls a struct without a name something that is no identifier. */
   return strpbrk(type->name, " <(") ? "Anonymous" : type->name;
}

static const char *struct_name(struct writer *w, const struct type *type)
{
   struct definition *definition = definition_of(w, type);
   if (definition->name)
      return definition->name;
   struct text fields = {.arena = w->arena};
   for (unsigned i = 0; i < type->length; i++)
      if (hlsl_has_data(type->fields[i].type))
         text_printf(&fields, "    %s;\n",
                     hlsl_declarator(w, type->fields[i].type, definition->fields[i]));
   definition->name = hlsl_type_name(w, hlsl_struct_stem(type));
   text_printf(&w->types, "struct %s {\n%s};\n\n", definition->name, text_string(&fields));
   return definition->name;
}

const char *hlsl_type(struct writer *w, const struct type *type)
{
   static const char *const vectors[TYPE_BOOL + 1][4] = {
      [TYPE_FLOAT] = {"float", "float2", "float3", "float4"},
      [TYPE_INT] = {"int", "int2", "int3", "int4"},
      [TYPE_UINT] = {"uint", "uint2", "uint3", "uint4"},
      [TYPE_BOOL] = {"bool", "bool2", "bool3", "bool4"},
   };
   type = type_without_array(type);
   if (type->kind == TYPE_STRUCT)
      return struct_name(w, type);
   if (type->kind == TYPE_UINT)
      hlsl_require_model4(w, "unsigned integers");
   if (type_is_matrix(type))
      return FORMAT(w, "float%ux%u", type->columns, type->rows);
   return vectors[type->kind][type->rows - 1];
}

const char *hlsl_declarator(struct writer *w, const struct type *type, const char *name)
{
   if (type->kind == TYPE_ARRAY)
      return FORMAT(w, "%s %s[%u]", hlsl_type(w, type), name, type->length);
   return FORMAT(w, "%s %s", hlsl_type(w, type), name);
}

static void print_float(struct writer *w, struct text *text, union arbsl_scalar value)
{
   if (isfinite(value.f))
      text_float(text, value.f);
   else if (w->is_model3)
      text_float(text, isnan(value.f) ? 0 : copysignf(FLT_MAX, value.f));
   else
      text_printf(text, "asfloat(0x%xu)", value.u);
}

static void print_scalar(struct writer *w, struct text *text, enum type_kind kind,
                         union arbsl_scalar value)
{
   if (kind == TYPE_FLOAT)
      print_float(w, text, value);
   else if (kind == TYPE_BOOL)
      text_add(text, value.i ? "true" : "false");
   else if (kind == TYPE_UINT)
      text_printf(text, "%uu", value.u);
   else if (value.i == INT32_MIN)
      text_add(text, "(-2147483647 - 1)");
   else
      text_printf(text, "%d", value.i);
}

static void print_value(struct writer *w, struct text *text, const struct type *type,
                        const union arbsl_scalar *value)
{
   hlsl_check_size(w);
   if (type_is_aggregate(type)) {
      const char *separator = "{";
      for (unsigned i = 0; i < type->length; i++) {
         const struct type *member = type_member(type, i);
         if (hlsl_has_data(member)) {
            text_add(text, separator);
            print_value(w, text, member, value);
            separator = ", ";
         }
         value = value ? value + member->size : NULL;
      }
      text_add(text, "}");
      return;
   }
   const char *name = hlsl_type(w, type);
   if (type->size == 1) {
      print_scalar(w, text, type->kind, value ? *value : (union arbsl_scalar){0});
   } else if (!value) {
      text_printf(text, "(%s)0", name);
   } else {
      for (unsigned i = 0; i < type->size; i++) {
         text_printf(text, i ? ", " : "%s(", name);
         print_scalar(w, text, type->kind, value[i]);
      }
      text_add(text, ")");
   }
}

struct code hlsl_literal(struct writer *w, const struct type *type, const union arbsl_scalar *value)
{
   struct text text = {.arena = w->arena};
   print_value(w, &text, type, value);
   /* A number cannot be followed by a swizzle. */
   return (struct code){text.bytes, type->size == 1 || !value ? BINDS_PREFIX : BINDS_POSTFIX};
}

const char *hlsl_member(struct writer *w, const char *whole, const struct type *type,
                        unsigned index)
{
   hlsl_check_size(w);
   if (type->kind == TYPE_STRUCT)
      return FORMAT(w, "%s.%s", whole, hlsl_field(w, type, index));
   return FORMAT(w, "%s[%u]", whole, index);
}

void hlsl_list_vectors(struct writer *w, part_list *list, const char *text, const struct type *type)
{
   if (type_is_aggregate(type))
      for (unsigned i = 0; i < type->length; i++)
         hlsl_list_vectors(w, list, hlsl_member(w, text, type, i), type_member(type, i));
   else if (type_is_matrix(type))
      for (unsigned i = 0; i < type->columns; i++)
         hlsl_list_vectors(w, list, hlsl_member(w, text, type, i), type_indexed(type));
   else
      VECTOR_PUSH(w->arena, list, (struct typed_text){text, type});
}
