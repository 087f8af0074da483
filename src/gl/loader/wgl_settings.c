/* arbsl.ini: lines of NAME=VALUE, for users who have no shell. */
#include <stdlib.h>
#include <string.h>

#include "gl/loader/wgl.h"
#include "util/file.h"
#include "util/os.h"
#include "util/os/windows/wide.h"

static HMODULE own_module;

static struct variable {
   struct variable *next;
   const char *name, *value;
} * variables;

static char *from_code_page(const char *bytes)
{
   int size = MultiByteToWideChar(CP_ACP, 0, bytes, -1, NULL, 0);
   wchar_t *wide = calloc(size + 1, sizeof *wide);
   char *text =
      wide && MultiByteToWideChar(CP_ACP, 0, bytes, -1, wide, size) ? from_wide(wide) : NULL;
   free(wide);
   return text;
}

static char *from_utf16(const unsigned char *bytes, size_t length, bool big_endian)
{
   wchar_t *wide = calloc(length / 2 + 1, sizeof *wide);
   for (size_t i = 0; wide && i < length / 2; i++)
      wide[i] = bytes[2 * i + big_endian] | bytes[2 * i + !big_endian] << 8;
   char *text = wide ? from_wide(wide) : NULL;
   free(wide);
   return text;
}

/* From any of the encodings that Notepad offers. The result is to free(). */
static char *decode(const char *bytes, size_t length)
{
   bool big_endian = !strncmp(bytes, "\xfe\xff", 2);
   if (big_endian || !strncmp(bytes, "\xff\xfe", 2))
      return from_utf16((const unsigned char *)bytes + 2, length - 2, big_endian);
   if (!strncmp(bytes, "\xef\xbb\xbf", 3))
      return strdup(bytes + 3);
   bool is_utf8 = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, bytes, -1, NULL, 0);
   return is_utf8 ? strdup(bytes) : from_code_page(bytes);
}

static char *trim(char *text)
{
   static const char around[] = " \t\"";
   text += strspn(text, around);
   for (char *end = text + strlen(text); end > text && strchr(around, end[-1]);)
      *--end = 0;
   return text;
}

/* The result lasts. NULL if memory ran out. */
static const char *beside(const char *file, const char *name)
{
   size_t folder_length = path_name(file) - file;
   char *path = malloc(folder_length + strlen(name) + 1);
   if (path)
      stpcpy((char *)memcpy(path, file, folder_length) + folder_length, name);
   const char *kept = path ? loader_keep_string(path) : NULL;
   free(path);
   return kept;
}

/* A relative path starts at the DLL, since the user cannot know the program's current folder. */
static const char *keep_value(const char *name, const char *value, const char *file)
{
   const char *last_word = strrchr(name, '_');
   bool is_path = last_word && (!_stricmp(last_word, "_LOG") || !_stricmp(last_word, "_PATH"));
   return is_path && *value && !path_is_absolute(value) ? beside(file, value)
                                                        : loader_keep_string(value);
}

static void read_line(char *line, const char *file)
{
   char *value = line, *name = trim(strsep(&value, "="));
   if (!value || _strnicmp(name, "ARBSL_", strlen("ARBSL_"))) /* such as a comment or a heading */
      return;
   struct variable *variable = malloc(sizeof *variable);
   if (variable) {
      *variable = (struct variable){
         .next = variables,
         .name = loader_keep_string(name),
         .value = keep_value(name, trim(value), file),
      };
      variables = variable;
   }
}

static void read_settings(void)
{
   char *dll = module_path(own_module);
   const char *file = dll ? beside(dll, "arbsl.ini") : NULL;
   size_t length;
   char *bytes = file ? file_read(file, &length) : NULL;
   char *text = bytes ? decode(bytes, length) : NULL;
   for (char *rest = text; rest;)
      read_line(strsep(&rest, "\r\n"), file);
   free(text);
   free(bytes);
   free(dll);
}

static const char *find_setting(const char *name)
{
   static struct once read;
   run_once(&read, read_settings);
   for (const struct variable *variable = variables; variable; variable = variable->next)
      if (variable->name && !_stricmp(variable->name, name))
         return variable->value;
   return NULL;
}

void wgl_use_settings_beside(HMODULE module)
{
   own_module = module;
   setting_set_fallback(find_setting);
}
