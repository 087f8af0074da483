compiler_sources += files(
  'parameters.c',
  'plan.c',
  'plan_value.c',
  'schedule.c',
  'variables.c',
)
