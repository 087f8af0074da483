#include "gl/host/functions.h"

#include <string.h>

#include "gl/host/description.h"
#include "util/os.h"

struct host_functions host;

static host_lookup_function *host_lookup;

static void use_provider(struct host_functions *table, host_lookup_function *lookup,
                         const struct host_provider *provider)
{
   void *function = lookup(provider->name);
   if (function)
      memcpy((char *)table + provider->offset, &function, sizeof function);
}

static void use_idle_function(struct host_functions *table, size_t offset)
{
   gl_function idle;
   memcpy(&idle, (const char *)&idle_functions + offset, sizeof idle);
   if (idle)
      memcpy((char *)table + offset, &idle, sizeof idle);
}

static void use_any_names(struct host_functions *table, host_lookup_function *lookup)
{
   for (size_t i = host_provider_count; i--;)
      use_provider(table, lookup, &host_providers[i]);
}

static void use_promised_names(struct host_functions *table, host_lookup_function *lookup)
{
   unsigned version = parse_version((const char *)host.glGetString(GL_VERSION));
   const char *extensions = (const char *)host.glGetString(GL_EXTENSIONS);
   const struct host_provider *chosen = NULL;
   for (size_t i = 0; i < host_provider_count; i++) {
      const struct host_provider *provider = &host_providers[i];
      if (chosen && chosen->offset == provider->offset)
         continue;
      if (provider->extension ? lists_extension(extensions, provider->extension)
                              : provider->version <= version)
         use_provider(table, lookup, chosen = provider);
      else
         use_idle_function(table, provider->offset);
   }
}

void host_load(host_lookup_function *lookup)
{
   host_lookup = lookup;
   use_any_names(&host, lookup);
}

static void choose_functions(void)
{
   use_promised_names(&host, host_lookup);
}

void host_load_context(struct host_functions *table, host_lookup_function *lookup)
{
   use_any_names(table, lookup);
   use_promised_names(table, lookup);
}

void host_choose_functions(void)
{
   static struct once once;
   run_once(&once, choose_functions);
}
