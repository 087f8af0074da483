#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/os.h"

const char *path_name(const char *path)
{
   const char *slash = strrchr(path, '/');
   return slash ? slash + 1 : path;
}

bool path_is_absolute(const char *path)
{
   return *path == '/';
}

int path_compare(const char *a, const char *b)
{
   return strcmp(a, b);
}

char *path_resolve(const char *path)
{
   return realpath(path, NULL);
}

bool file_get_status(const char *path, struct file_status *status)
{
   struct stat found;
   if (stat(path, &found) != 0)
      return false;
   *status = (struct file_status){
      .is_regular = S_ISREG(found.st_mode), .device = found.st_dev, .number = found.st_ino};
   return true;
}

FILE *file_open(const char *path, enum file_mode mode)
{
   static const char *const modes[] = {[FILE_TO_READ] = "re",
                                       [FILE_TO_WRITE] = "we",
                                       [FILE_TO_APPEND] = "ae",
                                       [FILE_TO_CREATE] = "wxe"};
   return fopen(path, modes[mode]);
}

bool file_rename(const char *from, const char *to)
{
   return rename(from, to) == 0;
}

void file_remove(const char *path)
{
   struct stat status;
   if (lstat(path, &status) == 0 && S_ISREG(status.st_mode))
      unlink(path);
}

bool folder_make(const char *path)
{
   return mkdir(path, 0777) == 0 || errno == EEXIST;
}

bool stream_is_terminal(FILE *stream)
{
   return isatty(fileno(stream));
}

void stream_write_text(FILE *stream, const char *text, size_t length)
{
   fwrite(text, 1, length, stream);
}

bool memory_stream_open(struct memory_stream *stream)
{
   *stream = (struct memory_stream){0};
   stream->file = open_memstream(&stream->bytes, &stream->length);
   return stream->file;
}

bool memory_stream_close(struct memory_stream *stream)
{
   if (fclose(stream->file) == 0 && stream->bytes)
      return true;
   free(stream->bytes);
   return false;
}
