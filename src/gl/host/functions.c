#include "gl/host/functions.h"

#include <pthread.h>
#include <string.h>

#include "gl/host/description.h"

struct host_functions host;

static host_lookup_function *host_lookup;

static void use_provider(const struct host_provider *provider)
{
   void *function = host_lookup(provider->name);
   if (function)
      memcpy((char *)&host + provider->offset, &function, sizeof function);
}

void host_load(host_lookup_function *lookup)
{
   host_lookup = lookup;
   for (size_t i = host_provider_count; i--;)
      use_provider(&host_providers[i]);
}

static void choose_functions(void)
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
         use_provider(chosen = provider);
   }
}

void host_choose_functions(void)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;
   pthread_once(&once, choose_functions);
}
