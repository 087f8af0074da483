/* host-description LAYER.RST: the tables of src/gl/host, and the manual's copy of the features. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../support/harness.h"
#include "gl/host/description.h"
#include "util/file.h"
#include "util/macros.h"

#define MESA "2.1 Mesa 22.3.6"

static const char *manual_path;

static void expect(bool holds, const char *subject, const char *what)
{
   EXPECT(holds, "%s: %s", subject, what);
}

static void check_chips(void)
{
   static const struct {
      const char *profile, *version, *renderers[12];
   } cases[] = {
      {"r300",
       MESA,
       {"ATI R300", "ATI R350", "ATI RV350", "ATI RV370", "ATI RV380", "ATI RS400", "ATI RC410",
        "ATI RS480", "Gallium 0.4 on ATI RV350"}},
      {"r400",
       MESA,
       {"ATI R420", "ATI R423", "ATI R430", "ATI R480", "ATI R481", "ATI RV410", "ATI RS600",
        "ATI RS690", "ATI RS740"}},
      {"r500", MESA, {"ATI RV515", "ATI R520", "ATI RV530", "ATI R580", "ATI RV560", "ATI RV570"}},
      {"i915", MESA, {"i915 (chipset: 915GM)", "i915 (chipset: Pineview M)"}},
      {"nv30", MESA, {"NV30", "NV31", "NV34", "NV35", "NV36"}},
      {"nv40", MESA, {"NV40", "NV43", "NV4B", "NV4E", "NV63", "NV67"}},
      {"gma",
       "1.4.0 - Build 8.14.10.1930",
       {"Intel 915GM", "Intel 945G", "Intel 945GM", "Intel Bear Lake B",
        "Intel Pineview Platform"}},
      {"",
       MESA,
       {"NV50", "NVA3", "NV134", "NV164", "AMD RS780", "llvmpipe (LLVM 15.0.6, 256 bits)",
        "Mesa Intel(R) HD Graphics 620 (KBL GT2)"}},
      {"", "2.1.2 NVIDIA 173.14.39", {"GeForce FX 5200/AGP/SSE2", "Quadro NVS 285/PCIe/SSE2"}},
      {"", "2.1.8545 Release", {"ATI RADEON 9600 Series", "Intel Broadwater G"}},
   };
   for (size_t i = 0; i < COUNT_OF(cases); i++) {
      for (const char *const *renderer = cases[i].renderers; *renderer; renderer++) {
         const char *profile = recognise_chip(*renderer, cases[i].version)->profile;
         expect(!strcmp(profile ? profile : "", cases[i].profile), *renderer, "the wrong chip");
         expect(!profile || arbsl_arb_find_profile(profile), *renderer, "no such profile");
      }
   }
}

static void check_faults(void)
{
   enum {
      FLAT = FAULT_IGNORES_FLAT_SHADING,
      BITMAPS = FAULT_DEFERS_BITMAPS,
      SLOW = FAULT_DRAWS_SLOWLY,
   };
   static const struct {
      const char *renderer, *version;
      unsigned faults;
   } cases[] = {
      {"ATI RV350", MESA, BITMAPS},
      {"NV43", MESA, BITMAPS},
      {"i915 (chipset: 945G)", MESA, FLAT | BITMAPS},
      {"AMD RS780", MESA, FLAT | BITMAPS},
      {"llvmpipe (LLVM 15.0.6, 256 bits)", "1.5 oldgl", FLAT | BITMAPS | SLOW},
      {"softpipe", MESA, FLAT | BITMAPS | SLOW},
      {"GeForce 6600/AGP/SSE2", "2.1.2 NVIDIA 304.137", 0},
      {"", NULL, 0},
   };
   for (size_t i = 0; i < COUNT_OF(cases); i++) {
      unsigned faults = recognise_chip(cases[i].renderer, cases[i].version)->driver->faults;
      expect((faults & (FLAT | BITMAPS | SLOW)) == cases[i].faults, cases[i].renderer,
             "the wrong faults");
   }
}

static void squeeze_spaces(char *text)
{
   char *end = text;
   for (const char *at = text; *at; at++)
      if (*at != ' ' || end == text || end[-1] != ' ')
         *end++ = *at;
   *end = '\0';
}

static void print_row(FILE *table, const struct host_feature *feature)
{
   static const char *const otherwise[] = {[MISSING] = " Missing\n",
                                           [EMULATED] = " Emulated\n",
                                           [EMULATED_WITH_FRAMEBUFFERS] = " On pbuffers\n"};
   const char *joint = " ";
   fputs(feature->label, table);
   if (feature->version) {
      fprintf(table, " %u.%u", feature->version / 10, feature->version % 10);
      joint = ", ";
   }
   for (size_t i = 0; i < COUNT_OF(feature->extensions) && feature->extensions[i];
        i++, joint = ", ")
      fprintf(table, "%s%s", joint, feature->extensions[i] + strlen("GL_"));
   fputs(otherwise[feature->otherwise], table);
}

static void check_manual(void)
{
   size_t length;
   char *manual = file_read(manual_path, &length), *rows;
   FILE *table = open_memstream(&rows, &length);
   if (!manual || !table)
      abort();
   fputs("=\n", table);
   for (size_t i = 0; i < FEATURE_COUNT; i++)
      if (host_features[i].label)
         print_row(table, &host_features[i]);
   fputs("=", table);
   fclose(table);
   squeeze_spaces(manual);
   expect(strstr(manual, rows), "the manual's table of features should have these rows", rows);
   for (const struct host_feature *row = host_features; row < host_features + FEATURE_COUNT;
        row++) {
      if (!row->remarks)
         continue;
      char line[128];
      snprintf(line, sizeof line, "- %s: %s.", row->label, row->remarks);
      expect(strstr(manual, line), "the manual should have this line", line);
   }
   free(rows);
   free(manual);
}

const struct test tests[] = {
   TEST(check_chips),
   TEST(check_faults),
   TEST(check_manual),
   {0},
};

int main(int argc, char **argv)
{
   if (argc != 2)
      return 2;
   manual_path = argv[1];
   return run_tests(NULL, NULL);
}
