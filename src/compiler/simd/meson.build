compiler_sources += files(
  'expansions.c',
  'parameters.c',
  'plan.c',
  'plan_value.c',
  'print.c',
  'schedule.c',
  'validate.c',
  'variables.c',
)
