# fabledc-rules runs authors' rules. It is a program of its own, so that a rule which hangs or eats
# memory can be killed, and so that fabledc stays static and quick to start.
find_path(MOZJS_HEADERS jsapi.h PATH_SUFFIXES mozjs-102 REQUIRED)
find_library(MOZJS_LIBRARY mozjs-102 REQUIRED)

add_executable(fabledc-rules runtime/rule_worker/main.cc runtime/rule_worker/natives.cc
  runtime/rule_worker/limits.cc)
fabled_embed(fabledc-rules WorkerScripts runtime/rule_worker/script)
target_include_directories(fabledc-rules SYSTEM PRIVATE ${MOZJS_HEADERS})
target_link_libraries(fabledc-rules PRIVATE ${MOZJS_LIBRARY} Threads::Threads)
# A sanitizer's shadow memory does not fit under the worker's memory limit.
target_compile_options(fabledc-rules PRIVATE -O2 -fno-sanitize=all -fno-rtti
  $<$<CXX_COMPILER_ID:GNU>:-Wno-dangling-pointer>)
target_link_options(fabledc-rules PRIVATE -fno-sanitize=all)

add_dependencies(fabledc fabledc-rules)
if(TARGET unit_tests)
  add_dependencies(unit_tests fabledc-rules)
endif()
