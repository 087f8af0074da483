#include "gl/fallback/handover.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "compiler/arb/part.h"
#include "gl/context.h"
#include "gl/draw/variant.h"
#include "gl/pixel/transfer.h"
#include "util/os.h"

/* Writing to a texture waits for the draws that read it, so small peels take turns at several. */
enum { SMALL_SETS = 15, SMALL_SIDE = 256 };

enum { PROGRAM_SIZE = 1024 }; /* but for the code of the depth */

enum texels { TEXELS_RGBA, TEXELS_BGRA, TEXELS_WIDE, TEXELS_COUNT };

/* Given no size for BGRA, a driver may keep that order, and so copy to a window as it stands. */
static const struct texel_layout {
   GLint stored;
   GLenum format, type;
   size_t size;
} layouts[TEXELS_COUNT] = {
   [TEXELS_RGBA] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_INT_8_8_8_8_REV, 4},
   [TEXELS_BGRA] = {GL_RGBA, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, 4},
   [TEXELS_WIDE] = {GL_RGBA32F, GL_RGBA, GL_FLOAT, 4 * sizeof(GLfloat)},
};

struct handover {
   struct handover *next;
   struct texture_set {
      int width, height; /* powers of two, which every host has; they only grow */
      struct handover_texture {
         GLuint name;
         int width, height;
      } textures[RASTER_MAX_IMAGES][TEXELS_COUNT];
   } large, small[SMALL_SETS];
   unsigned turn;
};

/* ---- The program ---- */

static unsigned count_images(const struct handed_outputs *outputs)
{
   return outputs->color_count + (outputs->has_depth || outputs->has_discard);
}

struct handed_outputs find_handed_outputs(const struct context *gl, const struct variant_key *key,
                                          const struct signature *signature,
                                          const struct arbsl_arb_code *depth_code,
                                          unsigned local_count)
{
   struct handed_outputs outputs = {.color_count = key->alpha_function ? 2 : 1,
                                    .first_color = MAX2(key->only_color, 1) - 1,
                                    .alpha_function = key->alpha_function,
                                    .host_computes_depth = depth_code,
                                    .local = local_count};
   bool has_draw_buffers =
      gl->caps.profile.capabilities & (ARBSL_ARB_HAS_DRAW_BUFFERS | ARBSL_ARB_HAS_ATI_DRAW_BUFFERS);
   VECTOR_FOREACH (component, &signature->outputs) {
      unsigned slot = *component / 4;
      outputs.has_depth |= slot == FRAGMENT_DEPTH && !depth_code;
      outputs.has_discard |= slot == FRAGMENT_DISCARD;
      if (slot >= FRAGMENT_DATA && !key->only_color)
         outputs.color_count = slot - FRAGMENT_DATA + 1;
      outputs.numbers_colors |= slot >= FRAGMENT_DATA && has_draw_buffers;
   }
   uint64_t free_units = ~(uint64_t)(depth_code ? arb_sampled_units(depth_code) : 0);
   for (unsigned i = 0; i < count_images(&outputs); i++, free_units &= free_units - 1)
      outputs.units[i] = (uint8_t)__builtin_ctzll(free_units);
   return outputs;
}

unsigned count_handover_units(const struct handed_outputs *outputs)
{
   return outputs->units[count_images(outputs) - 1] + 1u;
}

static PRINTF_LIKE(2, 3) void append(char text[PROGRAM_SIZE], const char *format, ...)
{
   size_t length = strlen(text);
   va_list arguments;
   va_start(arguments, format);
   vsnprintf(text + length, PROGRAM_SIZE - length, format, arguments);
   va_end(arguments);
}

static void append_clipping(char text[PROGRAM_SIZE], unsigned set, unsigned components)
{
   char swizzle[5] = {0};
   for (unsigned i = 0; i < 4; i++)
      swizzle[i] = "xyzw"[components >> i & 1 ? i : (unsigned)__builtin_ctz(components)];
   append(text, "MIN keep, keep, fragment.texcoord[%u].%s;\n", set, swizzle);
}

/* The bits of a function say whether it passes what is less, what is equal and what is greater. */
static void append_alpha_test(char text[PROGRAM_SIZE], const struct handed_outputs *outputs)
{
   int less = outputs->alpha_function & 1, equal = outputs->alpha_function >> 1 & 1;
   int greater = outputs->alpha_function >> 2 & 1;
   append(text,
          "SGE at, at.w, program.local[%u];\nDPH at, at, {%d, %d, 0, %d};\nSUB at, at, 0.5;\n"
          "MIN keep, keep, at;\n",
          outputs->local + 1, equal - less, greater - equal, less);
}

/* Each KIL may cost a texture indirection, so there is one, after all the lookups. */
static void append_code(char text[PROGRAM_SIZE], struct handed_outputs outputs,
                        unsigned clip_planes)
{
   append(text,
          "TEMP at, word, keep;\nPARAM place = program.local[%u];\n"
          "MAD at, fragment.position.xyxy, place.xyxy, place.zwzw;\n",
          outputs.local);
   if (!outputs.numbers_colors)
      append(text, "TEX result.color, at, texture[%u], 2D;\n", outputs.units[0]);
   for (unsigned i = 0; i < outputs.color_count && outputs.numbers_colors; i++)
      append(text, "TEX result.color[%u], at, texture[%u], 2D;\n", i, outputs.units[i]);
   if (outputs.has_depth || outputs.has_discard)
      append(text, "TEX word, at, texture[%u], 2D;\n", outputs.units[outputs.color_count]);
   if (outputs.alpha_function)
      append(text, "TEX at, at, texture[%u], 2D;\n", outputs.units[1]);
   bool kills = outputs.has_discard || outputs.alpha_function || clip_planes;
   if (kills)
      append(text, outputs.has_discard ? "SUB keep, 0.5, word.w;\n" : "MOV keep, 1.0;\n");
   if (outputs.alpha_function)
      append_alpha_test(text, &outputs);
   for (unsigned set = 0; set < MAX_CLIP_PLANES / 4; set++)
      if (clip_planes >> 4 * set & 0xf)
         append_clipping(text, set, clip_planes >> 4 * set & 0xf);
   if (kills)
      append(text, "KIL keep;\n");
   if (outputs.has_depth)
      append(text, "MAD word, word, 255.0, 0.5;\nFLR word, word;\n"
                   "DP4 result.depth.z, word, {5.9604645e-8, 1.52587891e-5, 0.00390625, 1.0};\n");
}

char *write_handover_program(const struct context *gl, const struct handed_outputs *outputs,
                             const char *depth_text, unsigned clip_planes)
{
   char options[PROGRAM_SIZE] = "", code[PROGRAM_SIZE] = "";
   if (outputs->numbers_colors)
      append(options, "OPTION %s_draw_buffers;\n",
             gl->caps.profile.capabilities & ARBSL_ARB_HAS_DRAW_BUFFERS ? "ARB" : "ATI");
   append_code(code, *outputs, depth_text ? 0 : clip_planes);
   /* All between its first line and its END. */
   const char *depth = depth_text ? strchr(depth_text, '\n') + 1 : "";
   int length = depth_text ? (int)(strlen(depth) - strlen("END\n")) : 0;
   size_t size = length + sizeof options + sizeof code;
   char *text = malloc(size);
   if (text)
      snprintf(text, size, "!!ARBfp1.0\n%s%.*s%sEND\n", options, length, depth, code);
   return text;
}

/* ---- The textures ---- */

void return_units(const struct context *gl, const struct handed_outputs *outputs)
{
   for (unsigned i = 0; i < count_images(outputs); i++)
      restore_binding(gl, outputs->units[i], GL_TEXTURE_2D);
   restore_active_unit(gl);
}

/* NULL if memory ran out. */
static struct handover *take_handover(struct share_group *group)
{
   lock_take(&group->lock);
   struct handover *handover = group->retired_handover;
   if (handover)
      group->retired_handover = handover->next;
   lock_release(&group->lock);
   return handover ? handover : calloc(1, sizeof *handover);
}

void retire_handover(struct context *gl)
{
   struct handover *handover = gl->fallback.handover;
   if (!handover)
      return;
   lock_take(&gl->group->lock);
   handover->next = gl->group->retired_handover;
   gl->group->retired_handover = handover;
   lock_release(&gl->group->lock);
}

void free_retired_handover(struct share_group *group)
{
   while (group->retired_handover)
      free(take_handover(group));
}

static bool bind_image(struct context *gl, struct texture_set *set, unsigned image,
                       enum texels texels)
{
   struct handover_texture *texture = &set->textures[image][texels];
   if (!texture->name)
      texture->name = unused_host_name(host.glIsTexture);
   host.glBindTexture(GL_TEXTURE_2D, texture->name);
   if (texture->width == set->width && texture->height == set->height)
      return true;
   struct texel_layout layout = layouts[texels];
   if (texels == TEXELS_WIDE && !host_has(gl, FEATURE_FLOAT_TEXTURES))
      layout.stored = GL_RGBA16;
   host.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
   host.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
   host.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
   host.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
   struct pixels none = tight_pixels(UNPACK, layout.format, layout.type, (GLsizei[AXES]){0}, NULL);
   if (!HOST_TRY(gl, glTexImage2D(GL_TEXTURE_2D, 0, layout.stored, set->width, set->height, 0,
                                  layout.format, layout.type, host_pixels(gl, &none))))
      return false;
   texture->width = set->width;
   texture->height = set->height;
   return true;
}

static void upload(struct context *gl, const struct shaded_peel *peel, unsigned image,
                   struct texel_layout layout)
{
   struct pixels rows =
      tight_pixels(UNPACK, layout.format, layout.type, (GLsizei[AXES]){0}, peel->pixels[image]);
   rows.store.modes[STORE_ROW_LENGTH] = (GLint)peel->row_length;
   const char *pixels = host_pixels(gl, &rows);
   for (const struct box *box = peel->boxes; box < peel->boxes + peel->box_count; box++) {
      size_t first = (size_t)box->y0 * peel->row_length + box->x0;
      host.glTexSubImage2D(GL_TEXTURE_2D, 0, box->x0, box->y0, box->x1 - box->x0, box->y1 - box->y0,
                           layout.format, layout.type, pixels + first * layout.size);
   }
}

static void grow(int *side, int least)
{
   for (*side = MAX2(*side, 64); *side < least;)
      *side *= 2;
}

bool hand_over_peel(struct context *gl, const struct handed_outputs *outputs,
                    const struct shading *shading, struct box extent,
                    const struct shaded_peel *peel)
{
   if (!gl->fallback.handover && !(gl->fallback.handover = take_handover(gl->group)))
      return false;
   struct handover *handover = gl->fallback.handover;
   bool is_small = MAX2(extent.x1 - extent.x0, extent.y1 - extent.y0) <= SMALL_SIDE;
   struct texture_set *set =
      is_small ? &handover->small[handover->turn % SMALL_SETS] : &handover->large;
   handover->turn += is_small && peel->is_complete;
   grow(&set->width, extent.x1 - extent.x0);
   grow(&set->height, extent.y1 - extent.y0);

   struct transfer transfer = begin_transfer(gl);
   bool succeeded = true;
   for (unsigned i = 0; succeeded && i < shading->image_count; i++) {
      enum texels texels = shading->images[i].format == IMAGE_RGBA32F ? TEXELS_WIDE
                           : shading->top_down                        ? TEXELS_BGRA
                                                                      : TEXELS_RGBA;
      host.glActiveTexture(GL_TEXTURE0 + outputs->units[i]);
      if ((succeeded = bind_image(gl, set, i, texels)))
         upload(gl, peel, i, layouts[texels]);
   }
   end_transfer(&transfer);

   float x_scale = 1.0f / set->width, y_scale = 1.0f / set->height;
   if (shading->top_down)
      y_scale = -y_scale;
   host.glProgramLocalParameter4fARB(GL_FRAGMENT_PROGRAM_ARB, outputs->local, x_scale, y_scale,
                                     -extent.x0 * x_scale,
                                     -(shading->top_down ? extent.y1 : extent.y0) * y_scale);
   if (outputs->alpha_function) { /* the alpha has 8 bits */
      float level = roundf(255 * settings(gl)->alpha_reference);
      host.glProgramLocalParameter4fARB(GL_FRAGMENT_PROGRAM_ARB, outputs->local + 1,
                                        (level - 0.5f) / 255, (level + 0.5f) / 255, 0, 0);
   }
   return succeeded;
}
