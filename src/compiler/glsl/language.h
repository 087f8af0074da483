/* What tells one version, stage or extension of GLSL from another. */
#ifndef COMPILER_GLSL_LANGUAGE_H
#define COMPILER_GLSL_LANGUAGE_H

#include "compiler/compiler.h"

/*
 * The front end asks for features and rules, and never for a version number. A feature is something
 * that a shader may use; one that lacks it is told how to get it.
 */
enum language_feature {
   FEATURE_VERTEX = 1 << 0,
   FEATURE_FRAGMENT = 1 << 1,
   FEATURE_DESKTOP = 1 << 2, /* fixed-function state, 1D textures, arrays without a size, noise */
   FEATURE_ES = 1 << 3,
   FEATURE_CLASSIC = 1 << 4, /* attribute, varying, gl_FragColor and texture2D() */
   FEATURE_MODERN = 1 << 5,  /* all that is new in both GLSL 1.30 and ES 3.00 */
   FEATURE_RECTANGLES = 1 << 6,
   FEATURE_3D_TEXTURES = 1 << 7,
   FEATURE_SHADOWS = 1 << 8,
   FEATURE_EXPLICIT_LOD = 1 << 9,
   FEATURE_GRADIENTS = 1 << 10,
   FEATURE_EXT_LOOKUPS = 1 << 11,
   FEATURE_DERIVATIVES = 1 << 12,
   FEATURE_FRAG_DEPTH = 1 << 13,
   FEATURE_EXT_FRAG_DEPTH = 1 << 14,
   FEATURE_LOCAL_PROTOTYPES = 1 << 15,
   FEATURE_EMBEDDED_STRUCTS = 1 << 16,
   FEATURE_CONVERSIONS = 1 << 17,
   FEATURE_ARRAY_VALUES = 1 << 18,
   FEATURE_INVARIANT = 1 << 19,
   FEATURE_PRECISION = 1 << 20,
   FEATURE_INTEGER_FUNCTIONS = 1 << 21,
   FEATURE_INTEGER_OPERATORS = 1 << 22,
   FEATURE_LOCATIONS = 1 << 23,
   FEATURE_BLOCKS = 1 << 24,
   FEATURE_BIT_CASTS = 1 << 25,
   FEATURE_LATE_FUNCTIONS = 1 << 26, /* inverse() and others, which GLSL 1.30 lacks */
   FEATURE_SHADER4 = 1 << 27,        /* `flat varying` and texelFetch2D() */
   FEATURE_CG = 1 << 28,             /* float4 and lerp(), which NVIDIA's compiler knows */
   FEATURE_INSTANCE_ID = 1 << 29,
   FEATURE_EXT_INSTANCE_ID = 1 << 30,

   /* These always come with another. */
   FEATURE_UNIFORM_INITIALIZERS = FEATURE_CONVERSIONS,
   FEATURE_GENERAL_MATRICES = FEATURE_ARRAY_VALUES,
   FEATURE_CENTROID = FEATURE_ARRAY_VALUES,
   FEATURE_FLOAT_SUFFIX = FEATURE_ARRAY_VALUES,
   FEATURE_OUTPUT_ARRAYS = FEATURE_INVARIANT,
   FEATURE_CONSTANT_CALLS = FEATURE_INVARIANT,
   FEATURE_INTERPOLATION = FEATURE_INTEGER_OPERATORS,
};

/* Where the languages disagree about what they all have. */
enum language_rule {
   RULE_ONE_NAMESPACE = 1 << 0,     /* variables and functions hide one another */
   RULE_HIDDEN_BUILTINS = 1 << 1,   /* a function hides the built-in ones of its name */
   RULE_RESERVED_BUILTINS = 1 << 2, /* or it cannot have such a name at all */
   RULE_ONE_PROTOTYPE = 1 << 3,
   RULE_CONSTANT_GLOBALS = 1 << 4,   /* their initialisers must be */
   RULE_CONSTANT_SEQUENCES = 1 << 5, /* a comma keeps an expression constant */
   RULE_DEFINED_MACROS = 1 << 6,     /* #if takes no other names */
   RULE_LINE_NAMES_NEXT = 1 << 7,    /* the line after "#line N" is N, not N + 1 */
   RULE_JOINED_LINES = 1 << 8,       /* a backslash must continue a token or a comment too */
   RULE_FLAT_INTEGER_OUTPUTS = 1 << 9,
   RULE_WRITTEN_POSITION = 1 << 10,
   RULE_WRITTEN_VARYINGS = 1 << 11,
   RULE_MATCHED_QUALIFIERS = 1 << 12,   /* both stages say `invariant`, or neither */
   RULE_INVARIANT_FRAGMENTS = 1 << 13,  /* the fragment stage's outputs may be invariant */
   RULE_ALL_PRECISIONS_MATCH = 1 << 14, /* even those of uniforms that a stage does not use */
   RULE_FIXED_BUILTINS = 1 << 15,       /* a function may overload them, but not replace one */
   RULE_CLIPPED_POSITION = 1 << 16,     /* gl_Position stands in for an unwritten gl_ClipVertex */
};

enum { ALL_LANGUAGES = 2 * ARBSL_GLSL_ES_300 - 1 };

struct language {
   const char *name;      /* as in arbsl_compile_options */
   const char *title;     /* for messages */
   const char *directive; /* what follows #version */
   enum arbsl_language flag;
   unsigned version;
   unsigned features, rules;
};

struct extension {
   const char *name;
   enum arbsl_extension flag;
   unsigned languages; /* that have it */
   unsigned features;
   bool starts_enabled;
   bool is_partial; /* so it has no macro, which would lead shaders to use the rest */
};

/* Both end with a row that has no name. */
extern const struct language languages[];
extern const struct extension extensions[];

/* The language as one shader sees it. The masks are of enum arbsl_extension. */
struct dialect {
   const struct language *language;
   enum arbsl_stage stage;
   unsigned offered, supported; /* by the caller, and by the language as well */
   unsigned enabled, warned;
   bool is_lenient;
   unsigned features;         /* all that may be used */
   unsigned warned_features;  /* those that only an extension set to "warn" gives */
   unsigned lenient_features; /* those that a lenient compile takes besides */
};

/* Works out the features again, after the language or an extension has changed. */
void dialect_update(struct dialect *dialect);
/* What a shader must do to get all of `features`: "GLSL 1.20". */
const char *feature_requirement(struct arena *arena, const struct dialect *dialect,
                                unsigned features);

/* A caller's limits, held within what the compiler can do. NULL gives the largest. */
struct arbsl_language_limits read_language_limits(const struct arbsl_language_limits *limits);

#endif
