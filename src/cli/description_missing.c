/* A STEM.json among the files, in a build without Jansson. */
#include "cli/compile.h"

enum status read_description(struct job *job, const struct input *input)
{
   fprintf(job->messages, "%s: error: reading JSON needs Jansson, which arbsl was built without\n",
           input->name);
   return STATUS_USAGE;
}
