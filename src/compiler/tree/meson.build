compiler_sources += files(
  'generate_expression.c',
  'generate_statement.c',
  'print.c',
  'validate.c',
)
