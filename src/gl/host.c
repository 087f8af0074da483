#include "gl/host.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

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
   unsigned version = host_version();
   const struct host_provider *chosen = NULL;
   for (size_t i = 0; i < host_provider_count; i++) {
      const struct host_provider *provider = &host_providers[i];
      if (chosen && chosen->offset == provider->offset)
         continue;
      if (provider->extension ? host_has_extension(provider->extension)
                              : provider->version <= version)
         use_provider(chosen = provider);
   }
}

void host_choose_functions(void)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;
   pthread_once(&once, choose_functions);
}

unsigned host_version(void)
{
   const char *text = (const char *)host.glGetString(GL_VERSION);
   if (!text)
      return 0;
   char *end;
   unsigned major = strtoul(text, &end, 10);
   return *end == '.' ? major * 10 + strtoul(end + 1, NULL, 10) : 0;
}

bool host_has_extension(const char *name)
{
   const char *list = (const char *)host.glGetString(GL_EXTENSIONS);
   size_t length = strlen(name);
   for (const char *at = list; at && (at = strstr(at, name)); at += length)
      if ((at == list || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
         return true;
   return false;
}
