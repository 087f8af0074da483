#include "gl/pixel/store.h"

#include <math.h>
#include <stdlib.h>

#include "gl/context.h"

/* ---- The modes ---- */

static const GLenum mode_names[STORE_MODES][2] = {
#define NAMES(mode)                                        \
   {                                                       \
      [UNPACK] = GL_UNPACK_##mode, [PACK] = GL_PACK_##mode \
   }
   [STORE_SKIP] = NAMES(SKIP_PIXELS),          [STORE_SKIP + 1] = NAMES(SKIP_ROWS),
   [STORE_SKIP + 2] = NAMES(SKIP_IMAGES),      [STORE_ROW_LENGTH] = NAMES(ROW_LENGTH),
   [STORE_IMAGE_HEIGHT] = NAMES(IMAGE_HEIGHT), [STORE_ALIGNMENT] = NAMES(ALIGNMENT),
   [STORE_SWAP_BYTES] = NAMES(SWAP_BYTES),     [STORE_LSB_FIRST] = NAMES(LSB_FIRST),
#undef NAMES
};

void pixel_state_init(struct pixel_state *state)
{
   for (enum direction way = UNPACK; way <= PACK; way++)
      state->own[way].modes[STORE_ALIGNMENT] = state->host[way].modes[STORE_ALIGNMENT] = 4;
}

static bool find_mode(GLenum name, enum direction *way, enum store_mode *mode)
{
   for (*mode = 0; *mode < STORE_MODES; ++*mode)
      for (*way = UNPACK; *way <= PACK; ++*way)
         if (mode_names[*mode][*way] == name)
            return true;
   return false;
}

void layer_glPixelStorei(struct context *gl, GLenum pname, GLint param)
{
   enum direction way;
   enum store_mode mode;
   if (!require(gl, find_mode(pname, &way, &mode), GL_INVALID_ENUM))
      return;
   param = mode == STORE_SWAP_BYTES || mode == STORE_LSB_FIRST ? param != 0 : param;
   bool is_alignment = param == 1 || param == 2 || param == 4 || param == 8;
   if (require(gl, mode == STORE_ALIGNMENT ? is_alignment : param >= 0, GL_INVALID_VALUE))
      gl->pixels.own[way].modes[mode] = param;
}

void layer_glPixelStoref(struct context *gl, GLenum pname, GLfloat param)
{
   layer_glPixelStorei(gl, pname, (GLint)lrintf(param));
}

bool query_pixel_store(const struct context *gl, GLenum name, GLint *value)
{
   enum direction way;
   enum store_mode mode;
   bool found = find_mode(name, &way, &mode);
   if (found)
      *value = gl->pixels.own[way].modes[mode];
   return found;
}

/* ---- Layouts ---- */

struct pixels tight_pixels(enum direction direction, GLenum format, GLenum type,
                           const GLsizei size[AXES], const void *pointer)
{
   return (struct pixels){.direction = direction,
                          .format = format,
                          .type = type,
                          .size = {size[0], size[1], size[2]},
                          .store.modes[STORE_ALIGNMENT] = 1,
                          .pointer = (void *)pointer};
}

struct pixels program_pixels(const struct context *gl, enum direction direction, GLenum format,
                             GLenum type, unsigned axes, const GLsizei size[AXES],
                             const void *pointer)
{
   type = gl->embedded && type == GL_HALF_FLOAT_OES ? GL_HALF_FLOAT : type;
   struct pixels pixels = tight_pixels(direction, format, type, size, pointer);
   pixels.buffer = gl->buffers.bound[direction];
   if (axes)
      pixels.store = gl->pixels.own[direction];
   if (axes < AXES)
      pixels.store.modes[STORE_SKIP + 2] = pixels.store.modes[STORE_IMAGE_HEIGHT] = 0;
   return pixels;
}

struct pixels part_of_pixels(struct pixels whole, struct region part)
{
   GLint *modes = whole.store.modes;
   for (unsigned axis = 0; axis < AXES; axis++) {
      if (axis < 2 && !modes[STORE_ROW_LENGTH + axis])
         modes[STORE_ROW_LENGTH + axis] = whole.size[axis];
      modes[STORE_SKIP + axis] =
         (GLint)MIN2((int64_t)modes[STORE_SKIP + axis] + part.offset[axis], INT32_MAX);
      whole.size[axis] = part.size[axis];
   }
   return whole;
}

static size_t packed_size(GLenum type)
{
   if (type == GL_UNSIGNED_BYTE_3_3_2 || type == GL_UNSIGNED_BYTE_2_3_3_REV)
      return 1;
   if (type == GL_UNSIGNED_SHORT_4_4_4_4 || type == GL_UNSIGNED_SHORT_5_5_5_1 ||
       (type >= GL_UNSIGNED_SHORT_5_6_5 && type <= GL_UNSIGNED_SHORT_1_5_5_5_REV))
      return 2;
   bool is_word = type == GL_UNSIGNED_INT_8_8_8_8 || type == GL_UNSIGNED_INT_8_8_8_8_REV ||
                  type == GL_UNSIGNED_INT_10_10_10_2 || type == GL_UNSIGNED_INT_2_10_10_10_REV ||
                  type == GL_UNSIGNED_INT_24_8 || type == GL_UNSIGNED_INT_10F_11F_11F_REV ||
                  type == GL_UNSIGNED_INT_5_9_9_9_REV;
   return is_word ? 4 : 0;
}

static size_t count_components(GLenum format)
{
   if (format == GL_RGBA || format == GL_BGRA || format == GL_ABGR_EXT)
      return 4;
   if (format == GL_RGB || format == GL_BGR)
      return 3;
   if (format == GL_LUMINANCE_ALPHA || format == GL_RG)
      return 2;
   return format >= GL_COLOR_INDEX && format <= GL_LUMINANCE;
}

size_t pixel_size(GLenum format, GLenum type)
{
   return packed_size(type) ? packed_size(type) : type_size(type) * count_components(format);
}

void *allocate_pixels(struct context *gl, const GLsizei size[AXES], size_t bytes_each)
{
   void *memory = volume(size) < INT32_MAX ? calloc(volume(size) + 1, bytes_each) : NULL;
   require(gl, memory, GL_OUT_OF_MEMORY);
   return memory;
}

/* In bytes. They are doubles so that no mode can make them wrap around. */
struct layout {
   double first, row_size, row_step, image_step, end;
};

/* OpenGL 2.1, section 3.6.4. A bitmap's rows may start within their first byte. */
static struct layout find_layout(const struct pixels *pixels)
{
   const GLint *modes = pixels->store.modes, *skip = &modes[STORE_SKIP], *size = pixels->size;
   if (!pixels->type) {
      double all = MAX2(pixels->compressed_size, 0);
      return (struct layout){.row_size = all, .end = all};
   }
   double each =
      pixels->type == GL_BITMAP ? 1 / 8.0 : (double)pixel_size(pixels->format, pixels->type);
   if (size[0] <= 0 || size[1] <= 0 || size[2] <= 0 || !each)
      return (struct layout){0};
   GLint alignment = modes[STORE_ALIGNMENT];
   GLint length = modes[STORE_ROW_LENGTH] ? modes[STORE_ROW_LENGTH] : size[0];
   GLint height = modes[STORE_IMAGE_HEIGHT] ? modes[STORE_IMAGE_HEIGHT] : size[1];
   struct layout layout = {.row_step = ceil(length * each / alignment) * alignment};
   layout.image_step = layout.row_step * height;
   layout.row_size = ceil(((double)skip[0] + size[0]) * each) - floor(skip[0] * each);
   layout.first = floor(skip[0] * each) + skip[1] * layout.row_step + skip[2] * layout.image_step;
   layout.end = layout.first + (size[2] - 1) * layout.image_step + (size[1] - 1) * layout.row_step +
                layout.row_size;
   return layout;
}

/* ---- Transfers ---- */

bool check_pixels(struct context *gl, const struct pixels *pixels)
{
   const struct buffer *buffer = pixels->buffer;
   if (pixels->type == GL_UNSIGNED_INT_24_8 && pixels->format != GL_DEPTH_STENCIL &&
       emulates(gl, FEATURE_DEPTH_STENCIL))
      return require(gl, false, GL_INVALID_OPERATION);
   if (!buffer)
      return true;
   uintptr_t offset = (uintptr_t)pixels->pointer;
   size_t unit = MAX2(packed_size(pixels->type), type_size(pixels->type));
   double end = find_layout(pixels).end;
   bool is_inside = !end || (double)offset + end <= (double)buffer->size;
   return require(gl, !buffer->mapping.pointer && is_inside && !(offset % MAX2(unit, 1)),
                  GL_INVALID_OPERATION);
}

bool pixels_fit(const struct pixels *pixels, size_t size)
{
   return find_layout(pixels).end <= (double)size;
}

void *host_pixels(struct context *gl, const struct pixels *pixels)
{
   GLint *sent = gl->pixels.host[pixels->direction].modes;
   for (enum store_mode mode = 0; mode < STORE_MODES; mode++)
      if (sent[mode] != pixels->store.modes[mode])
         host.glPixelStorei(mode_names[mode][pixels->direction],
                            sent[mode] = pixels->store.modes[mode]);
   return host_address(gl, (enum buffer_target)pixels->direction, pixels->buffer, pixels->pointer);
}

void note_packed(struct context *gl, const struct pixels *pixels)
{
   size_t size = pixels->buffer ? (size_t)find_layout(pixels).end : 0;
   if (size)
      note_packed_bytes(gl, pixels->buffer, (uintptr_t)pixels->pointer, size);
}

/* NULL after an error. */
static char *bytes_of(struct context *gl, const struct pixels *pixels, const struct layout *layout)
{
   if (!pixels->buffer)
      return pixels->pointer;
   return buffer_bytes(gl, pixels->buffer, (uintptr_t)pixels->pointer, (size_t)layout->end);
}

static size_t row_offset(const struct layout *layout, GLsizei y, GLsizei z)
{
   return (size_t)(layout->first + y * layout->row_step + z * layout->image_step);
}

bool copy_pixels(struct context *gl, const struct pixels *to, const struct pixels *from)
{
   struct layout target = find_layout(to), source = find_layout(from);
   if (!source.end)
      return true;
   char *written = bytes_of(gl, to, &target);
   const char *read = bytes_of(gl, from, &source);
   if (!written || !read)
      return false;
   for (GLsizei z = 0; z < (from->type ? from->size[2] : 1); z++)
      for (GLsizei y = 0; y < (from->type ? from->size[1] : 1); y++)
         memcpy(written + row_offset(&target, y, z), read + row_offset(&source, y, z),
                (size_t)source.row_size);
   if (to->buffer)
      note_written_bytes(gl, to->buffer, (uintptr_t)to->pointer, (size_t)target.end);
   return true;
}

/* ---- Display lists ---- */

void record_with_pixels(struct context *gl, command_function *run, void *arguments, size_t size,
                        struct pixels *pixels)
{
   const struct pixels given = *pixels;
   if (!check_pixels(gl, &given))
      return;
   pixels->buffer = NULL;
   GLint *modes = pixels->store.modes, bits = given.type == GL_BITMAP ? modes[STORE_SKIP] % 8 : 0;
   memset(modes, 0, STORE_ALIGNMENT * sizeof *modes);
   modes[STORE_SKIP] = bits;
   modes[STORE_ROW_LENGTH] = bits ? (GLint)MIN2((int64_t)given.size[0] + bits, INT32_MAX) : 0;
   modes[STORE_ALIGNMENT] = 1;

   double length = has_pixels(&given) ? find_layout(pixels).end : 0;
   pixels->pointer = length && length < INT32_MAX ? malloc((size_t)length) : NULL;
   if (require(gl, pixels->pointer || !length, GL_OUT_OF_MEMORY) &&
       (!length || copy_pixels(gl, pixels, &given)))
      list_record(gl, run, arguments, size, pixels->pointer, (GLsizei)length, 1);
   free(pixels->pointer);
   *pixels = given;
}

struct pixels recorded_pixels(struct pixels pixels, const void *arguments, size_t size)
{
   pixels.pointer = pixels.pointer ? (char *)arguments + size : NULL;
   return pixels;
}
