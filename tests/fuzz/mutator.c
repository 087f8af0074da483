/*
 * Mutates GLSL by whole tokens, brackets and lines. Nearly every change of single bytes is a syntax
 * error, and so never reaches a back end.
 */
#include <ctype.h>
#include <stdbool.h>
#include <string.h>

#include "fuzz.h"
#include "util/macros.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

enum piece { WORD, NUMBER, OPERATOR, BRACKETS, BLOCK, LINE, PIECE_COUNT };

struct span {
   const char *start;
   size_t length;
};

/* What may stand for each piece besides another of the input's own. '~' is the piece itself. */
static const char *const substitutes[PIECE_COUNT] = {
   [WORD] = "float|int|uint|bool|vec2|vec3|vec4|ivec2|ivec4|uvec3|bvec2|bvec4|mat2|mat4|mat3x2|"
            "uniform|const|in|out|inout|flat ~|invariant ~|highp ~|x|xy|wzyx|~[1]|~.x|~++|-~|!~|"
            "~.length()|gl_FragCoord|gl_FrontFacing|gl_PointCoord|gl_Color|gl_TexCoord[1]|"
            "gl_FragDepth|gl_FragData[1]|gl_ClipVertex|gl_PointSize|gl_Normal|gl_NormalMatrix|"
            "abs|sign|floor|fract|sin|atan|pow|exp2|log|sqrt|mod|min|max|clamp|mix|step|smoothstep|"
            "length|dot|cross|normalize|refract|dFdx|fwidth|any|lessThan|transpose|texture2D|"
            "texture2DProj|texture2DLod|textureCube|texelFetch|sampler2D|samplerCube|sampler3D",
   [NUMBER] = "0|1|-1|3|17|255|1000|65536|2147483647|-2147483648|4294967295u|0.0|-0.0|0.5|1.0|"
              "1e38|1e-40|(1.0/0.0)|(0.0/0.0)|int(gl_DepthRange.far)|gl_DepthRange.near",
   [OPERATOR] = "+|-|*|/|%|<|>=|==|!=|&&|^^|<<|>>|&|^|=|+=|*=|/=|,",
   [BRACKETS] = "(~*~)|(~/~)|(~-~)|(abs~)|(fract~)|(true?~:~)|(gl_DepthRange.far>0.0?~:-~)|(~,~)",
   [BLOCK] = "{}|{~~}|{if(gl_DepthRange.far>0.0)~}|{for(int k=0;k<3;k++)~}",
   [LINE] = "|~~|if(gl_DepthRange.far>0.5)~|else ~|for(int k=0;k<4;k++)~|"
            "for(float t=0.0;t<gl_DepthRange.far;t+=0.5)~|do{~}while(gl_DepthRange.near>1.0);|"
            "switch(int(gl_DepthRange.far)){case 1:~default:~}|~break;|~continue;|~return;|"
            "~discard;|~if(gl_DepthRange.near>0.0)break;|~if(gl_DepthRange.near>0.0)return;",
};

static size_t run_length(struct span text, size_t at, int (*is_member)(int), char other)
{
   size_t end = at;
   while (end < text.length &&
          (is_member((unsigned char)text.start[end]) || text.start[end] == other))
      end++;
   return end - at;
}

static int is_operator(int byte)
{
   return byte && strchr("+-*/%<>!&|^", byte);
}

static int is_in_line(int byte)
{
   return byte != '\n';
}

static size_t bracketed_length(struct span text, size_t at, const char *pair)
{
   unsigned depth = 0;
   for (size_t end = at; text.start[at] == pair[0] && end < text.length; end++)
      if (!(depth += (text.start[end] == pair[0]) - (text.start[end] == pair[1])))
         return end + 1 - at;
   return 0;
}

/* Zero if no such piece starts there. */
static size_t piece_length(struct span text, size_t at, enum piece piece)
{
   int before = at ? (unsigned char)text.start[at - 1] : '\n',
       first = (unsigned char)text.start[at];
   bool starts_token = !isalnum(before) && before != '_';
   switch (piece) {
   case WORD:
      return starts_token && isalpha(first) ? run_length(text, at, isalnum, '_') : 0;
   case NUMBER:
      return starts_token && isdigit(first) && before != '.' ? run_length(text, at, isalnum, '.')
                                                             : 0;
   case OPERATOR:
      return run_length(text, at, is_operator, '=');
   case BRACKETS:
      return bracketed_length(text, at, "()");
   case BLOCK:
      return bracketed_length(text, at, "{}");
   default:
      return before == '\n' ? run_length(text, at, is_in_line, ' ') : 0;
   }
}

/* Empty if the text has none. */
static struct span pick_piece(struct span text, enum piece piece, unsigned *seed)
{
   size_t first = rand_r(seed);
   for (size_t i = 0; i < text.length; i++) {
      size_t at = (first + i) % text.length, length = piece_length(text, at, piece);
      if (length)
         return (struct span){text.start + at, length};
   }
   return (struct span){text.start, 0};
}

static struct span pick_substitute(enum piece piece, unsigned *seed)
{
   struct span chosen = {0};
   const char *next = substitutes[piece];
   for (int seen = 1; *next; seen++) {
      size_t length = strcspn(next, "|");
      if (rand_r(seed) % seen == 0)
         chosen = (struct span){next, length};
      next += length + (next[length] != 0);
   }
   return chosen;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
   if (rand_r(&seed) % 6 == 0)
      return LLVMFuzzerMutate(data, size, capacity);
   struct span text = {(const char *)data, size};
   enum piece piece = rand_r(&seed) % PIECE_COUNT;
   struct span old = pick_piece(text, piece, &seed);
   struct span new =
      rand_r(&seed) % 2 ? pick_piece(text, piece, &seed) : pick_substitute(piece, &seed);

   char *mutant;
   size_t length, start = old.start - text.start;
   FILE *stream = open_memstream(&mutant, &length);
   REQUIRE(stream);
   fwrite(data, 1, start, stream);
   for (const char *at = new.start; at < new.start + new.length; at++)
      fwrite(*at == '~' ? old.start : at, 1, *at == '~' ? old.length : 1, stream);
   fwrite(old.start + old.length, 1, size - start - old.length, stream);
   REQUIRE(fclose(stream) == 0);
   length = MIN2(length, capacity);
   memcpy(data, mutant, length);
   free(mutant);
   return length;
}
