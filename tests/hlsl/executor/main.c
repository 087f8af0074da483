/* A command is its number and its size in bytes, then a struct of executor.h, then any data. */
#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include "executor.h"

enum command { TARGETS, SHADERS, CONSTANTS, TEXTURE, CLEAR, DRAW, READ };

static struct targets targets;

void require(bool condition, const char *what)
{
   if (!condition) {
      fprintf(stderr, "executor: %s failed\n", what);
      exit(EXIT_FAILURE);
   }
}

static void reply(const void *bytes, size_t size)
{
   require(fwrite(bytes, 1, size, stdout) == size && !fflush(stdout), "replying");
}

static uint32_t halved(uint32_t size, unsigned level)
{
   return size >> level ? size >> level : 1;
}

static void load_texture(const struct texture *texture)
{
   struct level levels[MAX_LEVELS];
   const char *texels = (const char *)(texture + 1);
   for (unsigned i = 0; i < texture->levels; i++) {
      struct level *level = &levels[i];
      level->width = halved(texture->width, i);
      level->height = halved(texture->height, i);
      level->depth = halved(texture->depth, texture->shape == SHAPE_3D ? i : 0);
      level->row_bytes =
         level->width * (texture->format == FORMAT_DEPTH ? sizeof(float) : VECTOR_BYTES);
      level->layer_bytes = level->row_bytes * level->height;
      level->texels = texels;
      texels += level->layer_bytes * level->depth;
   }
   set_texture(texture, levels);
}

static void load_shaders(const uint32_t sizes[STAGES])
{
   const char *code = (const char *)(sizes + STAGES);
   bool is_accepted = set_shaders((const char *[]){code, code + sizes[0]}, sizes);
   reply(&is_accepted, 1);
}

static void start_draw(const struct draw *draw)
{
   size_t size = (size_t)draw->vertex_count * draw->attribute_count * VECTOR_BYTES;
   draw_vertices(draw, draw + 1, size, (const uint32_t *)(draw + 1) + size / sizeof(uint32_t));
}

static void send_target(unsigned index)
{
   size_t size = (size_t)4 * targets.width * targets.height;
   uint8_t *pixels = malloc(size);
   require(pixels, "malloc");
   read_target(index, pixels);
   reply(pixels, size);
   free(pixels);
}

static void execute(enum command command, const void *body, size_t size)
{
   switch (command) {
   case TARGETS:
      targets = *(const struct targets *)body;
      set_targets(&targets);
      break;
   case SHADERS:
      load_shaders(body);
      break;
   case CONSTANTS:
      set_constants(body, (const struct slot *)body + 1, size - sizeof(struct slot));
      break;
   case TEXTURE:
      load_texture(body);
      break;
   case CLEAR:
      clear_targets(body);
      break;
   case DRAW:
      start_draw(body);
      break;
   case READ:
      send_target(*(const uint32_t *)body);
      break;
   }
}

int main(void)
{
#ifdef _WIN32
   _setmode(_fileno(stdin), _O_BINARY);
   _setmode(_fileno(stdout), _O_BINARY);
#endif
   open_device();
   for (uint32_t head[2]; fread(head, sizeof head, 1, stdin) == 1;) {
      void *body = malloc(head[1]);
      require(body && fread(body, head[1], 1, stdin) == 1, "reading a command");
      execute((enum command)head[0], body, head[1]);
      free(body);
   }
   return 0;
}
