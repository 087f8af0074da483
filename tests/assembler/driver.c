/* Draws that make a driver run one stage on given attributes. */
#include "driver.h"

#include <epoxy/gl.h>
#include <err.h>
#include <stdlib.h>

#include "gl/host/padding.h"
#include "util/text.h"

static const GLenum program_targets[] = {GL_VERTEX_PROGRAM_ARB, GL_FRAGMENT_PROGRAM_ARB};

/* Generic attribute n goes to the interpolant of slot n. */
static const char feeding_program[] =
   "!!ARBvp1.0 MOV result.position, vertex.attrib[0]; MOV result.color, vertex.attrib[1];"
   "MOV result.color.secondary, vertex.attrib[2]; MOV result.fogcoord, vertex.attrib[5];"
#define FEED(unit, slot) "MOV result.texcoord[" #unit "], vertex.attrib[" #slot "];"
   FEED(0, 8) FEED(1, 9) FEED(2, 10) FEED(3, 11) FEED(4, 12) FEED(5, 13) FEED(6, 14)
      FEED(7, 15) "END";
static const char showing_program[] = "!!ARBfp1.0 MOV result.color, fragment.texcoord[0]; END";

/* A program's name is its place here, plus 1. */
static VECTOR(const char *) loaded;

/* ---- Programs ---- */

static const char *load(struct arena *arena, GLenum target, GLuint name, const char *text)
{
   glBindProgramARB(target, name);
   glProgramStringARB(target, GL_PROGRAM_FORMAT_ASCII_ARB, (GLsizei)strlen(text), text);
   if (glGetError())
      return arena_strdup(arena, (const char *)glGetString(GL_PROGRAM_ERROR_STRING_ARB));
   return NULL;
}

const char *real_driver_check(struct arena *arena, enum arbsl_stage stage, const char *text)
{
   GLuint name = loaded.count + 1;
   const char *error = load(arena, program_targets[stage], name, text);
   glDeleteProgramsARB(1, &name);
   return error;
}

static const char *use_program(struct arena *arena, enum arbsl_stage stage, const char *text)
{
   for (unsigned i = 0; i < loaded.count; i++) {
      if (!strcmp(loaded.items[i], text)) {
         glBindProgramARB(program_targets[stage], i + 1);
         return NULL;
      }
   }
   VECTOR_PUSH(arena, &loaded, text);
   bool pads =
      stage == ARBSL_STAGE_FRAGMENT && strstr((const char *)glGetString(GL_VERSION), "Mesa");
   char *padded = pads ? pad_fragment_program(text) : NULL;
   const char *error = load(arena, program_targets[stage], loaded.count, padded ? padded : text);
   free(padded);
   return error;
}

void real_driver_forget_programs(void)
{
   for (GLuint name = 1; name <= loaded.count; name++)
      glDeleteProgramsARB(1, &name);
   memset(&loaded, 0, sizeof loaded);
}

static void set_inputs(const struct assembly *assembly, const struct value *parameters)
{
   for (unsigned i = 0; i < assembly->parameters.count; i++) {
      int local = local_index(&assembly->parameters.items[i]);
      if (local >= 0)
         glProgramLocalParameter4fvARB(program_targets[assembly->stage], local, parameters[i].at);
   }
   VECTOR_FOREACH (instruction, &assembly->instructions)
      if (strchr(instruction->opcode->operands, 't'))
         real_driver_bind_texture(instruction->sampler);
}

/* Only the quad at (x, y) is drawn, as the lower left quarter of the viewport. */
static void start_quad(int x, int y)
{
   glViewport(x, y, 4, 4);
   glScissor(x, y, 2, 2);
   glClear(GL_STENCIL_BUFFER_BIT);
}

static void read_color(int x, int y, int buffer, struct value *color)
{
   glReadBuffer(GL_COLOR_ATTACHMENT0 + buffer);
   glReadPixels(x, y, 1, 1, GL_RGBA, GL_FLOAT, color->at);
}

/* ---- Vertices ---- */

/* The program draws the first pixel, and sends it `slot` in place of its own results. */
static const char *expose_result(struct arena *arena, const struct assembly *assembly, int slot)
{
   struct text text = {.arena = arena};
   text_add(&text, "!!ARBvp1.0");
   if (assembly->language & VP2)
      text_printf(&text, " OPTION NV_vertex_program%d;", assembly->language & VP3 ? 3 : 2);
   text_add(&text, " MOV result.position, {-0.75, -0.75, 0, 1};");
   const char *rest = assembly->statements;
   VECTOR_FOREACH (mention, &assembly->result_mentions) {
      text_append(&text, rest, mention->start - rest);
      text_printf(&text, "result.texcoord[%d]", mention->slot != slot);
      rest = mention->end;
   }
   text_add(&text, rest);
   return text_string(&text);
}

static void draw_point(const struct value *attributes, uint32_t bound)
{
   glBegin(GL_POINTS);
   for (int slot = SLOT_COUNT - 1; slot > VERTEX_POSITION; slot--) {
      const float *at = attributes[slot].at;
      if (!(bound >> slot & 1) || slot == VERTEX_GENERIC)
         continue;
      if (slot > VERTEX_GENERIC)
         glVertexAttrib4fvARB(slot - VERTEX_GENERIC, at);
      else if (slot >= VERTEX_TEXCOORD)
         glMultiTexCoord4fv(GL_TEXTURE0 + slot - VERTEX_TEXCOORD, at);
      else if (slot == VERTEX_FOGCOORD)
         glFogCoordfv(at);
      else if (slot == VERTEX_NORMAL)
         glNormal3fv(at);
      else if (slot == VERTEX_COLOR)
         glColor4fv(at);
      else
         glSecondaryColor3fv(at);
   }
   if (bound >> VERTEX_GENERIC & 1)
      glVertexAttrib4fvARB(0, attributes[VERTEX_GENERIC].at);
   else
      glVertex4fv(attributes[VERTEX_POSITION].at);
   glEnd();
}

static void run_vertices(struct arena *arena, const struct assembly *assembly,
                         const struct value *parameters, struct invocation *vertices,
                         unsigned count)
{
   uint32_t written = 0;
   VECTOR_FOREACH (mention, &assembly->result_mentions)
      written |= 1u << mention->slot;
   use_program(arena, ARBSL_STAGE_FRAGMENT, showing_program);
   start_quad(0, 0);
   for (int slot = 0; slot < SLOT_COUNT; slot++) {
      if (!(written >> slot & 1))
         continue;
      vertices->fault =
         use_program(arena, ARBSL_STAGE_VERTEX, expose_result(arena, assembly, slot));
      if (vertices->fault)
         return;
      set_inputs(assembly, parameters);
      for (unsigned i = 0; i < count; i++) {
         draw_point(vertices[i].attributes, assembly->attributes);
         read_color(0, 0, 0, &vertices[i].results[slot]);
      }
   }
}

/* ---- Fragments ---- */

/* A triangle over half of the viewport, which has the lanes' attributes at their centres. */
static void draw_quad(const struct invocation *lanes)
{
   const float *position = lanes->attributes[SLOT_POSITION].at, w = 1 / position[3];
   glFrontFace(lanes->attributes[SLOT_FACING].at[0] < 0 ? GL_CW : GL_CCW);
   glBegin(GL_TRIANGLES);
   for (int corner = 0; corner < 3; corner++) {
      float x = corner == 1, y = corner == 2;
      for (int slot = SLOT_COLOR; slot < SLOT_CLIP; slot++) {
         float at[4];
         for (int i = 0; i < 4; i++) {
            double first = lanes[0].attributes[slot].at[i];
            at[i] = first + (4 * x - 0.5) * (lanes[1].attributes[slot].at[i] - first) +
                    (4 * y - 0.5) * (lanes[2].attributes[slot].at[i] - first);
         }
         glVertexAttrib4fvARB(slot, at);
      }
      glVertexAttrib4fARB(0, (2 * x - 1) * w, (2 * y - 1) * w, (2 * position[2] - 1) * w, w);
   }
   glEnd();
}

static void read_fragment(int x, int y, struct invocation *fragment)
{
   GLubyte was_drawn;
   glReadPixels(x, y, 1, 1, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, &was_drawn);
   fragment->is_killed = !was_drawn;
   glReadPixels(x, y, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &fragment->results[RESULT_DEPTH].at[2]);
   for (int buffer = 0; buffer < DRAW_BUFFER_COUNT; buffer++)
      read_color(x, y, buffer, &fragment->results[RESULT_COLOR + buffer]);
}

static void run_quad(struct arena *arena, const struct assembly *assembly,
                     const struct value *parameters, struct invocation *lanes)
{
   int x = (int)lanes->attributes[SLOT_POSITION].at[0],
       y = (int)lanes->attributes[SLOT_POSITION].at[1];
   use_program(arena, ARBSL_STAGE_VERTEX, feeding_program);
   lanes->fault = use_program(arena, ARBSL_STAGE_FRAGMENT, assembly->text);
   if (lanes->fault)
      return;
   set_inputs(assembly, parameters);
   start_quad(x, y);
   draw_quad(lanes);
   for (int lane = 0; lane < LANES; lane++)
      read_fragment(x + lane % 2, y + lane / 2, &lanes[lane]);
}

void real_driver_execute(struct arena *arena, const struct assembly *assembly,
                         const struct value *parameters, struct invocation *invocations,
                         unsigned count)
{
   if (assembly->stage == ARBSL_STAGE_VERTEX)
      run_vertices(arena, assembly, parameters, invocations, count);
   else
      run_quad(arena, assembly, parameters, invocations);
   if (glGetError() && !invocations->fault)
      invocations->fault = "the driver refuses to draw";
}

/* ---- State ---- */

static struct value read_state(struct arena *arena, const char *name)
{
   bool is_fragment_state = strstr(name, ".texenv") || strstr(name, ".depth");
   const char *texts[] = {
      arena_printf(arena,
                   "!!ARBvp1.0 MOV result.position, vertex.position; MOV result.texcoord, %s; END",
                   is_fragment_state ? "0" : name),
      is_fragment_state ? arena_printf(arena, "!!ARBfp1.0 MOV result.color, %s; END", name)
                        : showing_program,
   };
   GLuint names[] = {loaded.count + 1, loaded.count + 2};
   for (int stage = 0; stage < ARBSL_STAGE_COUNT; stage++)
      if (load(arena, program_targets[stage], names[stage], texts[stage]))
         errx(1, "the driver has no %s", name);
   struct value value = {0};
   start_quad(0, 0);
   draw_point(&(struct value){.at = {-0.75f, -0.75f, 0, 1}}, 0);
   read_color(0, 0, 0, &value);
   glDeleteProgramsARB(ARBSL_STAGE_COUNT, names);
   return value;
}

struct value real_driver_state(const char *name)
{
   static jmp_buf escape;
   static struct arena arena = {.escape = &escape};
   static VECTOR(struct known {
      const char *name;
      struct value value;
   }) known;
   if (setjmp(escape))
      errx(1, "out of memory");
   VECTOR_FOREACH (binding, &known)
      if (!strcmp(binding->name, name))
         return binding->value;
   VECTOR_PUSH(&arena, &known,
               (struct known){arena_strdup(&arena, name), read_state(&arena, name)});
   return VECTOR_LAST(&known).value;
}
