/* What takes different instructions, or several, in some instruction set. */
#include "runtime/x86/builder.h"

/* The immediates of CMPPS, ROUNDPS, RANGEPS and PTERNLOGD. */
enum { EQUAL = 0, LESS = 1, AT_MOST = 2, ORDERED = 7 };
enum { DOWN = 9, LEAST = 4, GREATEST = 5, SECOND_CHOOSES = 0xe2 };

/* ---- Truth: all of a lane's bits are set, or none ---- */

value x86_is_less(struct builder *b, value x, value y)
{
   return OP_WITH(CMPPS, LESS, x, y);
}

value x86_is_at_least(struct builder *b, value x, value y)
{
   return OP_WITH(CMPPS, AT_MOST, y, x);
}

value x86_is_equal(struct builder *b, value x, value y)
{
   return OP_WITH(CMPPS, EQUAL, x, y);
}

value x86_vnot(struct builder *b, value x)
{
   if (value_info(b->l, x)->inverse)
      return value_info(b->l, x)->inverse;
   value result = OP(XORPS, x, x86_splat_int(b, -1));
   if (value_info(b->l, x)->kind != VALUE_VARIABLE)
      value_info(b->l, result)->inverse = x;
   return result;
}

value x86_and(struct builder *b, value x, value y)
{
   value not_x = value_info(b->l, x)->inverse, not_y = value_info(b->l, y)->inverse;
   return not_x ? OP(ANDNPS, not_x, y) : not_y ? OP(ANDNPS, not_y, x) : OP(ANDPS, x, y);
}

value x86_choose(struct builder *b, value condition, value yes, value no)
{
   int32_t word;
   if (value_info(b->l, condition)->inverse)
      return x86_choose(b, value_info(b->l, condition)->inverse, no, yes);
   if (x86_is_constant(b, no, &word) && !word)
      return OP(ANDPS, condition, yes);
   if (x86_is_constant(b, yes, &word) && (word == 0 || word == -1))
      return word ? OP(ORPS, condition, no) : OP(ANDNPS, condition, no);
   if (b->isa == ISA_AVX512)
      return OP_WITH(PTERNLOGD, SECOND_CHOOSES, yes, condition, no);
   if (b->isa == ISA_AVX2)
      return OP(BLENDVPS, condition, no, yes);
   /* This leaves the condition as it is, for the other components of a vector. */
   return OP(XORPS, OP(ANDPS, OP(XORPS, yes, no), condition), no);
}

/* ---- Floats ---- */

value x86_negate(struct builder *b, value x)
{
   return OP(XORPS, x, x86_splat_int(b, INT32_MIN));
}

value x86_vabs(struct builder *b, value x)
{
   return OP(ANDPS, x, x86_splat_int(b, INT32_MAX));
}

value x86_vmin(struct builder *b, value x, value y)
{
   if (b->isa == ISA_AVX512)
      return OP_WITH(RANGEPS, LEAST, x, y);
   return x86_choose(b, OP_WITH(CMPPS, ORDERED, y, y), OP(MINPS, x, y), x);
}

value x86_vmax(struct builder *b, value x, value y)
{
   if (b->isa == ISA_AVX512)
      return OP_WITH(RANGEPS, GREATEST, x, y);
   return x86_choose(b, OP_WITH(CMPPS, ORDERED, y, y), OP(MAXPS, x, y), x);
}

value x86_clamp(struct builder *b, value x, value low, value high)
{
   return OP(MINPS, OP(MAXPS, x, low), high);
}

value x86_small_floor(struct builder *b, value x)
{
   if (b->isa != ISA_BASELINE)
      return OP_WITH(ROUNDPS, DOWN, x);
   value whole = OP(CVTDQ2PS, OP(CVTTPS2DQ, x));
   return OP(SUBPS, whole, OP(ANDPS, x86_is_less(b, x, whole), x86_splat(b, 1)));
}

value x86_vfloor(struct builder *b, value x)
{
   value whole = x86_small_floor(b, x);
   if (b->isa != ISA_BASELINE)
      return whole;
   whole = OP(MINPS, whole, x);
   return OP(MAXPS, whole, OP(SUBPS, x, x86_splat(b, 1)));
}

value x86_mad(struct builder *b, value x, value y, value z)
{
   return b->isa == ISA_BASELINE ? OP(ADDPS, OP(MULPS, x, y), z) : OP(FMADD231PS, z, x, y);
}

value x86_msub(struct builder *b, value x, value y, value z)
{
   return b->isa == ISA_BASELINE ? OP(SUBPS, OP(MULPS, x, y), z) : OP(FMSUB231PS, z, x, y);
}

value x86_nmad(struct builder *b, value x, value y, value z)
{
   return b->isa == ISA_BASELINE ? OP(SUBPS, z, OP(MULPS, x, y)) : OP(FNMADD231PS, z, x, y);
}

value x86_ddx(struct builder *b, value x)
{
   return OP(SUBPS, OP_WITH(PSHUFD, QUAD(1, 1, 3, 3), x), OP_WITH(PSHUFD, QUAD(0, 0, 2, 2), x));
}

value x86_ddy(struct builder *b, value x)
{
   return OP(SUBPS, OP_WITH(PSHUFD, QUAD(2, 3, 2, 3), x), OP_WITH(PSHUFD, QUAD(0, 1, 0, 1), x));
}

/* ---- Integers ---- */

value x86_multiply_int(struct builder *b, value x, value y)
{
   if (b->isa != ISA_BASELINE)
      return OP(PMULLD, x, y);
   value even = OP(PMULUDQ, x, y);
   value odd =
      OP(PMULUDQ, OP_WITH(PSHUFD, QUAD(1, 1, 3, 3), x), OP_WITH(PSHUFD, QUAD(1, 1, 3, 3), y));
   return OP_WITH(PSHUFD, QUAD(0, 2, 1, 3), OP_WITH(SHUFPS, QUAD(0, 2, 0, 2), even, odd));
}

static value add_double(struct builder *b, value x, double number)
{
   uint64_t bits;
   memcpy(&bits, &number, sizeof bits);
   return OP(ADDPD, x, x86_given(b, GIVEN_CONSTANT, bits));
}

/*
 * In doubles. An integer under the upper half of 2^52 is that much more than 2^52, and
 * (x + 1/2) / y - 1/2 is nearer to the quotient than to any other whole number.
 */
value x86_divide_unsigned(struct builder *b, value x, value y)
{
   value upper = x86_splat_int(b, 0x43300000), halves[2];
   for (unsigned i = 0; i < 2; i++) {
      value dividend = i ? OP(PUNPCKHDQ, x, upper) : OP(PUNPCKLDQ, x, upper);
      value divisor = i ? OP(PUNPCKHDQ, y, upper) : OP(PUNPCKLDQ, y, upper);
      value ratio =
         OP(DIVPD, add_double(b, dividend, 0.5 - 0x1p52), add_double(b, divisor, -0x1p52));
      halves[i] = add_double(b, add_double(b, ratio, -0.5), 0x1.8p52);
   }
   value quotient = OP_WITH(SHUFPS, QUAD(0, 2, 0, 2), halves[0], halves[1]);
   return OP(ANDNPS, OP(PCMPEQD, y, x86_splat_int(b, 0)), quotient);
}

static value shift_by(struct builder *b, enum x86_op op, value x, unsigned count)
{
   return x86_compute(b, (struct line){.op = op, .immediate = count, .operands = {x}});
}

value x86_shift(struct builder *b, enum x86_op op, value x, value count)
{
   int32_t word;
   if (x86_is_constant(b, count, &word))
      return shift_by(b, op, x, word & 31);
   if (b->isa != ISA_BASELINE) {
      op = op == X86_PSLLD ? X86_PSLLVD : op == X86_PSRLD ? X86_PSRLVD : X86_PSRAVD;
      return x86_compute(b,
                         (struct line){op, .operands = {x, OP(PAND, count, x86_splat_int(b, 31))}});
   }
   /* SSE2 shifts all lanes alike, so each bit of the count takes a turn. */
   for (unsigned bit = 0; bit < 5; bit++) {
      value is_set = OP_WITH(PSRAD, 31, OP_WITH(PSLLD, 31 - bit, count));
      x = x86_choose(b, is_set, shift_by(b, op, x, 1 << bit), x);
   }
   return x;
}
