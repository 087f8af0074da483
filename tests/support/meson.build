harness = declare_dependency(
  link_with: static_library('harness', 'harness.c', 'main.c', include_directories: includes),
  include_directories: includes,
)
