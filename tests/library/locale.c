/* A host program's decimal comma changes neither how numbers are read nor how they are written. */
#include <err.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "sample.h"

int main(void)
{
   static struct transcript with_point, with_comma;
   if (!setlocale(LC_ALL, "") || strcmp(localeconv()->decimal_point, ",") != 0)
      errx(EXIT_FAILURE, "this test needs a locale with a decimal comma");
   if (!build_sample(TRANSLATES, &with_comma))
      errx(EXIT_FAILURE, "out of memory");
   if (strcmp(localeconv()->decimal_point, ",") != 0)
      errx(EXIT_FAILURE, "the library changed the locale");

   setlocale(LC_ALL, "C");
   if (!build_sample(TRANSLATES, &with_point))
      errx(EXIT_FAILURE, "out of memory");
   if (!strstr(with_comma.text, "0.375") || strcmp(with_point.text, with_comma.text) != 0)
      errx(EXIT_FAILURE, "with a point:\n%s\nwith a comma:\n%s", with_point.text, with_comma.text);
   return EXIT_SUCCESS;
}
