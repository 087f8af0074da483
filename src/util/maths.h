/*
 * The functions that C libraries round differently, from arithmetic that IEEE 754 defines, so that
 * a constant folds to the same bits on every system. Each is good to about 13 digits, and treats
 * special cases as its namesake in <math.h> does.
 */
#ifndef UTIL_MATHS_H
#define UTIL_MATHS_H

double portable_exp2(double x);
double portable_log2(double x);
double portable_pow(double x, double y);
double portable_sin(float x);
double portable_cos(float x);
double portable_asin(double x);
double portable_acos(double x);
double portable_atan2(double y, double x);

#endif
