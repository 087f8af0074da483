/*
 * load STEM...: draws with the ARB programs in STEM.vp and STEM.fp, of which either may be missing.
 * It prints a line for each STEM, as the benchmark's client does.
 */
#include <epoxy/gl.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "gl/host/padding.h"
#include "util/file.h"
#include "window.h"

/* 0 if there is no such file. */
static GLuint load(GLenum target, const char *stem, const char *suffix)
{
   char *path;
   size_t length;
   if (asprintf(&path, "%s.%s", stem, suffix) < 0)
      errx(EXIT_FAILURE, "out of memory");
   char *text = file_read(path, &length);
   GLuint name = 0;
   (text ? glEnable : glDisable)(target);
   if (text) {
      glGenProgramsARB(1, &name);
      glBindProgramARB(target, name);
      char *padded = target == GL_FRAGMENT_PROGRAM_ARB ? pad_fragment_program(text) : NULL;
      const char *sent = padded ? padded : text;
      glProgramStringARB(target, GL_PROGRAM_FORMAT_ASCII_ARB, (GLsizei)strlen(sent), sent);
      free(padded);
   }
   free(text);
   free(path);
   return name;
}

int main(int argc, char **argv)
{
   static const GLfloat corners[] = {-1, -1, 1, -1, 0, 1};
   setvbuf(stdout, NULL, _IOLBF, 0);
   open_context(8);
   glClear(GL_COLOR_BUFFER_BIT); /* nouveau crashes if a draw flushes before any command is sent */
   glVertexPointer(2, GL_FLOAT, 0, corners);
   glEnableClientState(GL_VERTEX_ARRAY);
   glEnable(GL_VERTEX_PROGRAM_TWO_SIDE); /* as a program that writes a back colour needs */
   for (int i = 1; i < argc; i++) {
      GLuint programs[] = {load(GL_VERTEX_PROGRAM_ARB, argv[i], "vp"),
                           load(GL_FRAGMENT_PROGRAM_ARB, argv[i], "fp")};
      if (glGetError()) {
         printf("refused %s\n", argv[i]);
      } else {
         glDrawArrays(GL_TRIANGLES, 0, 3);
         printf("0 0 0 %s\n", argv[i]);
      }
      glDeleteProgramsARB(2, programs);
   }
   close_context();
   return EXIT_SUCCESS;
}
