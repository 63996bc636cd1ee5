# Turns a second of the story engine: `cmake --build build --target story_bench`.
find_package(benchmark QUIET)
if(benchmark_FOUND)
  add_executable(story_bench EXCLUDE_FROM_ALL tests/bench/story_bench.cc)
  target_link_libraries(story_bench PRIVATE fabled_cli benchmark::benchmark)
endif()
