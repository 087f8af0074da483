#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

#include "util/file.h"
#include "util/os.h"
#include "util/os/windows/wide.h"

/* Passes on the result of a call to Windows, and after a failure sets errno. */
static bool succeeded(BOOL result)
{
   static const struct {
      DWORD error;
      int number;
   } errors[] = {
      {ERROR_FILE_NOT_FOUND, ENOENT},    {ERROR_PATH_NOT_FOUND, ENOENT},
      {ERROR_INVALID_NAME, ENOENT},      {ERROR_ACCESS_DENIED, EACCES},
      {ERROR_SHARING_VIOLATION, EACCES}, {ERROR_ALREADY_EXISTS, EEXIST},
      {ERROR_DISK_FULL, ENOSPC},         {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
   };
   if (result)
      return true;
   DWORD error = GetLastError();
   errno = EIO;
   for (size_t i = 0; i < COUNT_OF(errors); i++)
      if (errors[i].error == error)
         errno = errors[i].number;
   return false;
}

static bool is_folder(const wchar_t *path)
{
   DWORD attributes = GetFileAttributesW(path);
   return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY;
}

/* ---- Paths ---- */

static bool has_drive(const char *path)
{
   return isalpha((unsigned char)path[0]) && path[1] == ':';
}

const char *path_name(const char *path)
{
   const char *name = has_drive(path) ? path + 2 : path;
   for (const char *separator; (separator = strpbrk(name, "/\\"));)
      name = separator + 1;
   return name;
}

bool path_is_absolute(const char *path)
{
   return *path == '/' || *path == '\\' || has_drive(path);
}

int path_compare(const char *a, const char *b)
{
   return _stricmp(a, b);
}

char *path_resolve(const char *path)
{
   wchar_t *wide = to_wide(path);
   bool exists = wide && succeeded(GetFileAttributesW(wide) != INVALID_FILE_ATTRIBUTES);
   wchar_t *full = exists ? _wfullpath(NULL, wide, 0) : NULL;
   char *resolved = full ? from_wide(full) : NULL;
   free(full);
   free(wide);
   return resolved;
}

/* ---- Files ---- */

/* The C library's stat() gives every file the number 0. */
bool file_get_status(const char *path, struct file_status *status)
{
   wchar_t *wide = to_wide(path);
   if (!wide)
      return false;
   HANDLE file = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                             OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
   bool exists = succeeded(file != INVALID_HANDLE_VALUE);
   free(wide);
   if (!exists)
      return false;
   BY_HANDLE_FILE_INFORMATION found = {0};
   bool is_on_disk =
      GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &found);
   *status = (struct file_status){
      .is_regular = is_on_disk && !(found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY),
      .device = found.dwVolumeSerialNumber,
      .number = (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow,
   };
   CloseHandle(file);
   return true;
}

static FILE *open_stream(const wchar_t *path, int flags, const char *mode)
{
   int descriptor = _wopen(path, flags | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
   if (descriptor < 0) {
      errno = is_folder(path) ? EISDIR : errno;
      return NULL;
   }
   FILE *file = _fdopen(descriptor, mode);
   if (!file)
      _close(descriptor);
   return file;
}

FILE *file_open(const char *path, enum file_mode mode)
{
   static const struct {
      int flags;
      const char *mode;
   } modes[] = {
      [FILE_TO_READ] = {_O_RDONLY, "rb"},
      [FILE_TO_WRITE] = {_O_WRONLY | _O_CREAT | _O_TRUNC, "wb"},
      [FILE_TO_APPEND] = {_O_WRONLY | _O_CREAT | _O_APPEND, "ab"},
      [FILE_TO_CREATE] = {_O_WRONLY | _O_CREAT | _O_EXCL, "wb"},
   };
   wchar_t *wide = to_wide(path);
   FILE *file = wide ? open_stream(wide, modes[mode].flags, modes[mode].mode) : NULL;
   free(wide);
   return file;
}

bool file_rename(const char *from, const char *to)
{
   wchar_t *wide_from = to_wide(from), *wide_to = to_wide(to);
   bool is_moved =
      wide_from && wide_to && succeeded(MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING));
   free(wide_from);
   free(wide_to);
   return is_moved;
}

void file_remove(const char *path)
{
   wchar_t *wide = to_wide(path);
   if (wide && !(GetFileAttributesW(wide) & FILE_ATTRIBUTE_REPARSE_POINT))
      DeleteFileW(wide);
   free(wide);
}

/* Of a drive's root, Windows says that access is denied. */
bool folder_make(const char *path)
{
   wchar_t *wide = to_wide(path);
   bool exists =
      wide && (is_folder(wide) || succeeded(CreateDirectoryW(wide, NULL)) || errno == EEXIST);
   free(wide);
   return exists;
}

/* ---- Streams ---- */

static HANDLE handle_of(FILE *stream)
{
   return (HANDLE)_get_osfhandle(_fileno(stream));
}

/* _isatty() would be true of NUL too. */
bool stream_is_terminal(FILE *stream)
{
   DWORD mode;
   return GetConsoleMode(handle_of(stream), &mode);
}

void stream_write_text(FILE *stream, const char *text, size_t length)
{
   enum { MOST_AT_ONCE = 8192 }; /* an old console refuses much more */
   char *whole = stream_is_terminal(stream) ? strndup(text, length) : NULL;
   wchar_t *wide = whole ? to_wide(whole) : NULL;
   if (wide) {
      fflush(stream);
      DWORD count;
      for (const wchar_t *at = wide; *at; at += count)
         if (!WriteConsoleW(handle_of(stream), at, wcsnlen(at, MOST_AT_ONCE), &count, NULL))
            break;
   } else {
      fwrite(text, 1, length, stream);
   }
   free(wide);
   free(whole);
}

/* A short-lived file is the nearest that the C library has. Windows keeps it in memory. */
bool memory_stream_open(struct memory_stream *stream)
{
   wchar_t folder[MAX_PATH + 1], path[MAX_PATH];
   *stream = (struct memory_stream){0};
   if (succeeded(GetTempPathW(COUNT_OF(folder), folder) &&
                 GetTempFileNameW(folder, L"arb", 0, path)))
      stream->file = open_stream(path, _O_RDWR | _O_CREAT | _O_TEMPORARY | _O_SHORT_LIVED, "w+b");
   return stream->file;
}

bool memory_stream_close(struct memory_stream *stream)
{
   if (!ferror(stream->file) && fseek(stream->file, 0, SEEK_SET) == 0)
      stream->bytes = file_read_stream(stream->file, &stream->length);
   fclose(stream->file);
   return stream->bytes;
}
