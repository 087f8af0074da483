/* A host program's decimal comma changes neither how numbers are read nor how they are written. */
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "../support/harness.h"
#include "sample.h"

static void a_decimal_comma_changes_nothing(void)
{
   static struct transcript with_point, with_comma;
   if (!setlocale(LC_ALL, "") || strcmp(localeconv()->decimal_point, ",") != 0)
      fail(__LINE__, "this test needs a locale with a decimal comma");
   if (!build_sample(TRANSLATES, &with_comma))
      fail(__LINE__, "out of memory");
   if (strcmp(localeconv()->decimal_point, ",") != 0)
      fail(__LINE__, "the library changed the locale");

   setlocale(LC_ALL, "C");
   if (!build_sample(TRANSLATES, &with_point))
      fail(__LINE__, "out of memory");
   if (!strstr(with_comma.text, "0.375") || strcmp(with_point.text, with_comma.text) != 0)
      fail(__LINE__, "with a point:\n%s\nwith a comma:\n%s", with_point.text, with_comma.text);
}

const struct test tests[] = {
   TEST(a_decimal_comma_changes_nothing),
   {0},
};
