/* The linker takes this only for a program that has no main() of its own. */
#include "harness.h"

int main(int argc, char **argv)
{
   return run_tests(argc > 1 ? argv[1] : NULL, NULL);
}
