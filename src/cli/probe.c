#include "cli/probe.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/macros.h"

#define LABEL "  %-28s"

struct query {
   const char *label;
   GLenum name;
};

static const struct query identity[] = {
   {"Vendor", GL_VENDOR},
   {"Renderer", GL_RENDERER},
   {"OpenGL", GL_VERSION},
};

static const struct query shader_limits[] = {
   {"Vertex attributes", GL_MAX_VERTEX_ATTRIBS},
   {"Vertex uniform floats", GL_MAX_VERTEX_UNIFORM_COMPONENTS},
   {"Vertex texture units", GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS},
   {"Varying floats", GL_MAX_VARYING_FLOATS},
   {"Fragment uniform floats", GL_MAX_FRAGMENT_UNIFORM_COMPONENTS},
   {"Fragment texture units", GL_MAX_TEXTURE_IMAGE_UNITS},
   {"Draw buffers", GL_MAX_DRAW_BUFFERS},
};

static const char *get_string(const struct host_queries *gl, GLenum name)
{
   const char *string = (const char *)gl->get_string(name);
   return string ? string : "none";
}

static void print_identity(const struct host_queries *gl)
{
   for (size_t i = 0; i < COUNT_OF(identity); i++)
      printf(LABEL "%s\n", identity[i].label, get_string(gl, identity[i].name));
   printf(LABEL "%s\n", "GLSL", get_string(gl, GL_SHADING_LANGUAGE_VERSION));
}

static void print_integers(const struct host_queries *gl, const struct query *queries, size_t count)
{
   for (size_t i = 0; i < count; i++) {
      GLint value = 0;
      gl->get_integer(queries[i].name, &value);
      printf(LABEL "%d\n", queries[i].label, value);
   }
}

static void print_program_limits(const struct arbsl_arb_profile *profile)
{
   printf("\n%-30s%10s%10s\n", "Its ARB programs", "vertex", "fragment");
   for (size_t i = 0; i < ARBSL_ARB_RESOURCE_COUNT; i++) {
      printf(LABEL, host_resources[i].label);
      for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++)
         if (profile->limits[stage][i])
            printf("%10u", profile->limits[stage][i]);
         else
            printf("%10s", "-");
      putchar('\n');
   }
}

static void print_features(const struct host_description *description)
{
   printf("\nFeatures of the layer on it\n");
   for (enum feature index = 0; index < FEATURE_COUNT; index++) {
      const struct host_feature *feature = &host_features[index];
      if (!feature->label)
         continue;
      printf(LABEL, feature->label);
      if (has_feature(description, index))
         puts("native");
      else
         printf(feature->remarks ? "%s: %s\n" : "%s\n",
                is_emulated(description, index) ? "emulated" : "missing", feature->remarks);
   }
}

void print_host(const struct host_queries *gl, const char *api)
{
   printf("\nHost driver, through %s\n", api);
   print_identity(gl);
   struct host_description description;
   if (!describe_host(gl, &description))
      errx(EXIT_FAILURE, "the layer needs ARB_vertex_program and ARB_fragment_program");
   const struct host_chip *chip = description.chip;
   printf(LABEL "%s\n", "Driver", chip->driver->name);
   printf(LABEL "%s\n", "Chip", chip->profile ? chip->profile : "none with a cost model");
   printf(LABEL "%u\n", "Texture coordinate sets", description.profile.texture_coords);
   printf(LABEL "%u\n", "Texture image units", description.profile.texture_image_units);
   print_program_limits(&description.profile);
   print_features(&description);
}

static void print_extensions(const struct host_queries *gl)
{
   enum { COLUMNS = 78 };
   int column = COLUMNS;
   printf("\nIts extensions");
   for (const char *name = get_string(gl, GL_EXTENSIONS); *(name += strspn(name, " "));) {
      int length = (int)strcspn(name, " ");
      if (column + length >= COLUMNS)
         column = printf("\n ");
      column += printf(" %.*s", length, name);
      name += length;
   }
   putchar('\n');
}

void print_layer(const struct host_queries *gl, const char *api)
{
   printf("\nLayer, through %s\n", api);
   print_identity(gl);
   print_integers(gl, shader_limits, COUNT_OF(shader_limits));
   print_extensions(gl);
}
