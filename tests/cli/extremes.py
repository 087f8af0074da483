"""Fragment shaders that are as large, in one way or another, as a number says."""

from collections.abc import Callable


def shader(body: str, globals_: str = "") -> str:
    return ("#version 130\nuniform vec4 u; uniform int k; uniform sampler2D s; in vec4 v;\n"
            f"{globals_}\nvoid main() {{\nvec4 x = v;\n{body}\ngl_FragColor = x;\n}}\n")


def each(count: int, pattern: str) -> str:
    """In the pattern, @ stands for the number of the iteration and $ for the next one."""
    return "".join(pattern.replace("@", str(i)).replace("$", str(i + 1)) for i in range(count))


STEP = "x = x.yzwx * x + u;"

# The size of each is proportional to the number.
LONG: dict[str, Callable[[int], str]] = {
    "statements": lambda n: shader(each(n, STEP + "\n")),
    "constants": lambda n: shader(each(n, "x = x * @.5 + $.25;\n")),
    "scalars": lambda n: shader(each(n, "x.x += sin(v.y + @.0);\n")),
    "live values": lambda n: shader(each(n, "vec4 a@ = x = x * x + u;\n") + each(n, "x *= a@;\n")),
    "uniforms": lambda n: shader(each(n, "x = x * x + u@;\n"), each(n, "uniform float u@;\n")),
    "arithmetic on uniforms": lambda n: shader(each(n, "x = x * x + sin(u + @.0);\n")),
    "lookups": lambda n: shader(each(n, "x += texture(s, v.xy + @.0);\n")),
    "dependent lookups": lambda n: shader(each(n, "x = texture(s, x.xy);\n")),
    "branches": lambda n: shader(each(n, f"if (x.x < @.0) {STEP}\n")),
    "else if": lambda n: shader(each(n, "if (v.x < @.0) x *= $.0; else\n") + ";"),
    "else if, with a variable each": lambda n: shader(
        each(n, "if (v.x < @.0) a@ = v.y; else\n") + ";" + each(n, "x.x += a@;\n"),
        each(n, "float a@;\n")),
    "cases": lambda n: shader("switch (int(v.x)) {" + each(n, "case @: x *= $.0; break;\n") + "}"),
    "cases that fall through": lambda n: shader(
        "switch (int(v.x)) {" + each(n, f"case @: {STEP}\n") + "}"),
    "returns": lambda n: shader(each(n, f"gl_FragColor = x; if (x.x < @.0) return; {STEP}\n")),
    "discards": lambda n: shader(each(n, f"if (x.x < @.0) discard; {STEP}\n")),
    "short loops": lambda n: shader(each(n, f"for (int i = 0; i < 2; i++) {STEP}\n")),
    "loops on data": lambda n: shader(each(n, f"while (x.x < @.0) {STEP}\n")),
    "loops on a uniform": lambda n: shader(each(n, f"for (int i = 0; i < k; i++) {STEP}\n")),
    "variables in a loop": lambda n: shader(
        "while (x.x < 9.0) {" + each(n, "a@ = a$;\n") + f"a{n} = v.x; x.x += a0; }}",
        each(n + 1, "float a@;\n")),
    "functions": lambda n: shader(each(n, "x = f@(x);\n"),
                                  each(n, "vec4 f@(vec4 p) { return p * p + u; }\n")),
    "calls": lambda n: shader(each(n, "x = f(x);\n"),
                              "vec4 f(vec4 p) { if (p.x < 0.0) return u; return p * p; }"),
    "structs": lambda n: shader(each(n, "S@ a@ = S@(x * x); x = a@.m;\n"),
                                each(n, "struct S@ { vec4 m; };\n")),
    "macros": lambda n: shader(each(n, "M@(x)\n"), each(n, "#define M@(p) p = p * p + u;\n")),
    "line directives": lambda n: shader(each(n, f"#line @\n{STEP}\n")),
    "an array": lambda n: shader(f"float a[{n}];" + each(n, "a[@] = v.x * $.0;\n")
                                 + "x.x = a[int(v.y)];"),
    "a table": lambda n: shader("x.x = a[int(v.y)];",
                                "const float a[] = float[](" + each(n, "@.5, ") + "0.0);"),
    "a uniform array": lambda n: shader(each(n, "x = x * x + a[@];\n"), f"uniform float a[{n}];"),
    "constant expressions": lambda n: shader(
        f"x *= c{n};", "const float c0 = 1.0;\n" + each(n, "const float c$ = sin(c@) + 1.0;\n")),
}

NESTS = "nests deeper than the limit of"
COMPONENTS = "more than the limit of 1048576 components"
TOKENS = "macros expand to more than the limit of"

# The front end refuses these, with that message.
REFUSED = {
    "200,000 brackets": (shader("x = " + "(" * 200000 + "x" + ")" * 200000 + ";"), NESTS),
    "200,000 braces": (shader("{" * 200000 + "}" * 200000), NESTS),
    "a sum of 300,000 terms": (shader("x = x" + " + x" * 300000 + ";"), "limit of 10000"),
    "50 macros that double": (
        shader("x = M50;", "#define M0 x\n" + each(50, "#define M$ (M@ + M@)\n")), TOKENS),
    "50 function macros that double": (
        shader("x = M50(x);", "#define M0(p) p\n" + each(50, "#define M$(p) M@(M@(p))\n")), TOKENS),
    "50 functions that double": (
        shader("x = f50(x);", "vec4 f0(vec4 p) { return p * p + u; }\n"
               + each(50, "vec4 f$(vec4 p) { return f@(f@(p)); }\n")), "limit of 2000000 nodes"),
    "1000 calls inside one another": (
        shader("x = f1000(x);", "vec4 f0(vec4 p) { return p; }\n"
               + each(1000, "vec4 f$(vec4 p) { return f@(p); }\n")), NESTS),
    "50 structs that double": (
        shader("", "struct S0 { vec4 m; };\n" + each(50, "struct S$ { S@ a, b; };\n")), COMPONENTS),
    "an array of two billion": (shader("float a[2000000000]; x.x = a[k];"), COMPONENTS),
    "16,000 uniforms with long names": (
        shader("x.x = a[k].m;", "struct S { float m; }; uniform S a[16000];")
        .replace("m;", "m" * 100000 + ";"), "limit of 512 MB"),
    "5 MB of source": (shader(" " * (5 << 20)), "longer than the limit of"),
    "errors at the end of a long line": (shader(" " * 3000000 + "x.x = x;" * 1000), "50 errors"),
}

# These reach the back ends, of which each translates them or names what stops it.
HUGE = {
    "copies of a large array": shader(
        "float a[1000000], b[1000000];" + "a[k] = x.x; b = a;" * 1000 + "x.x = b[k];"),
    "many large arrays": shader(each(1000, "float a@[1000000]; a@[7] = x.x; x.x = a@[7];\n")),
    "five loops of 1000": shader(each(5, "for (int i@ = 0; i@ < 1000; i@++)\n") + STEP),
    "90 loops of 2": shader(each(90, "for (int i@ = 0; i@ < 2; i@++)\n") + STEP),
    "90 loops on data": shader(each(90, "while (x.x < @.0)\n") + STEP),
    "190 branches": shader(each(190, f"if (x.x < @.0) {{ {STEP}\n") + "}" * 190),
    "90 calls inside one another": shader(
        "x = f90(x);", "vec4 f0(vec4 p) { return p * p; }\n"
        + each(90, "vec4 f$(vec4 p) { return f@(p) * p; }\n")),
    "a sum of 10,000 terms": shader("x = x" + " + x" * 9999 + ";"),
    "a name of a million letters": shader(f"vec4 {'n' * 1000000} = x; x *= {'n' * 1000000};"),
    "the longest source": LONG["statements"](199000),
}
