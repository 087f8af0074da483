/* The statements that establish names. */
#include "reader.h"
#include "util/hash.h"

static unsigned bucket_of(const char *name)
{
   return hash_bytes(name, strlen(name)) % NAME_BUCKETS;
}

static const struct variable *find_variable(const struct reader *r, const char *name)
{
   VECTOR_FOREACH (variable, &r->variables[bucket_of(name)])
      if (!strcmp(variable->name, name))
         return variable;
   return NULL;
}

const char *assemble_identifier(struct reader *r)
{
   const char *word = r->token.text;
   if (r->token.kind != TOKEN_WORD || (*word >= '0' && *word <= '9'))
      fail_load(r, "expected a name, not '%s'", word);
   if (is_at_binding(r) || scan_at(r, speaks(r, VP) ? "ADDRESS" : "texture") ||
       find_choice("ALIAS|ATTRIB|END|OPTION|OUTPUT|PARAM|TEMP", word) >= 0 ||
       decode_mnemonic(r, word, &(struct instruction){0}))
      fail_load(r, "'%s' is reserved", word);
   return scan_advance(r);
}

struct variable assemble_variable(struct reader *r)
{
   const char *name = assemble_identifier(r);
   const struct variable *variable = find_variable(r, name);
   if (!variable)
      fail_load(r, "'%s' is not declared", name);
   return *variable;
}

static void establish(struct reader *r, const char *name, struct variable variable)
{
   if (find_variable(r, name))
      fail_load(r, "'%s' is declared twice", name);
   variable.name = name;
   VECTOR_PUSH(r->arena, &r->variables[bucket_of(name)], variable);
}

static void read_registers(struct reader *r, enum file file, unsigned *count, bool is_short)
{
   do {
      struct variable variable = {.file = file, .index = (int)(*count)++, .is_short = is_short};
      establish(r, assemble_identifier(r), variable);
   } while (scan_take(r, ","));
}

static struct variable read_binding_to(struct reader *r, enum file file, bool in_list)
{
   struct variable variable = assemble_binding(r, in_list);
   if (variable.file != file)
      fail_load(r, "the binding is of the wrong kind for its statement");
   return variable;
}

static struct variable read_array(struct reader *r)
{
   int size = scan_at(r, "]") ? -1 : scan_integer(r);
   scan_expect(r, "]");
   scan_expect(r, "=");
   scan_expect(r, "{");
   struct variable array = read_binding_to(r, FILE_PARAMETER, true);
   while (scan_take(r, ","))
      read_binding_to(r, FILE_PARAMETER, true);
   array.length = (int)r->out->parameters.count - array.index;
   if (size >= 0 && size != array.length)
      fail_load(r, "an array of %d has %d bindings", size, array.length);
   scan_expect(r, "}");
   return array;
}

static void read_named_binding(struct reader *r, enum file file, bool is_short)
{
   const char *name = assemble_identifier(r);
   if (file == FILE_PARAMETER && scan_take(r, "[")) {
      establish(r, name, read_array(r));
      return;
   }
   scan_expect(r, "=");
   struct variable variable = read_binding_to(r, file, false);
   variable.is_short = is_short;
   establish(r, name, variable);
}

bool assemble_declaration(struct reader *r)
{
   bool is_short = scan_at(r, "SHORT");
   if (speaks(r, FP1) && (scan_take(r, "SHORT") || scan_take(r, "LONG")) && !scan_at(r, "TEMP") &&
       !scan_at(r, "OUTPUT"))
      fail_load(r, "only TEMP and OUTPUT have a size");

   if (scan_take(r, "TEMP")) {
      read_registers(r, FILE_TEMPORARY, &r->out->temporary_count, is_short);
   } else if (speaks(r, VP) && scan_take(r, "ADDRESS")) {
      read_registers(r, FILE_ADDRESS, &r->out->address_count, false);
   } else if (scan_take(r, "PARAM")) {
      read_named_binding(r, FILE_PARAMETER, false);
   } else if (scan_take(r, "ATTRIB")) {
      read_named_binding(r, FILE_ATTRIBUTE, false);
   } else if (scan_take(r, "OUTPUT")) {
      read_named_binding(r, FILE_RESULT, is_short);
   } else if (scan_take(r, "ALIAS")) {
      const char *name = assemble_identifier(r);
      scan_expect(r, "=");
      establish(r, name, assemble_variable(r));
   } else {
      return false;
   }
   return true;
}
