# fabledc-rules runs authors' rules. It is a program of its own, so that a rule which hangs or eats
# memory can be killed, and so that fabledc stays static and quick to start.
find_path(MOZJS_HEADERS jsapi.h PATH_SUFFIXES mozjs-102 REQUIRED)
find_library(MOZJS_LIBRARY mozjs-102 REQUIRED)

set(worker runtime/rule_worker)
add_library(fabled_rule_worker OBJECT
  ${worker}/main.cc ${worker}/natives.cc ${worker}/limits.cc ${worker}/engine_cache.cc)
fabled_embed(fabled_rule_worker WorkerScripts ${worker}/script)
target_include_directories(fabled_rule_worker SYSTEM PRIVATE ${MOZJS_HEADERS})
target_link_libraries(fabled_rule_worker PUBLIC ${MOZJS_LIBRARY} Threads::Threads)
# A sanitizer's shadow memory does not fit under the worker's memory limit.
target_compile_options(fabled_rule_worker PUBLIC -O2 -fno-sanitize=all -fno-rtti
  $<$<CXX_COMPILER_ID:GNU>:-Wno-dangling-pointer>)
target_link_options(fabled_rule_worker PUBLIC -fno-sanitize=all)

# See runtime/rule_worker/engine_cache.h.
set(built_ins ${PROJECT_BINARY_DIR}/embedded/built_ins.bin)
add_executable(first_rule_worker ${worker}/embedded_built_ins.cc)
target_link_libraries(first_rule_worker PRIVATE fabled_rule_worker)
add_custom_command(OUTPUT ${built_ins}
  COMMAND first_rule_worker --write-built-ins > ${built_ins}
  DEPENDS first_rule_worker ${MOZJS_LIBRARY})

# A source file of its own, since only this copy may depend on the cache.
set(with_built_ins ${PROJECT_BINARY_DIR}/embedded/with_built_ins.cc)
file(CONFIGURE OUTPUT ${with_built_ins} CONTENT "#define FABLED_BUILT_INS \"${built_ins}\"
#include \"${worker}/embedded_built_ins.cc\"  // NOLINT(bugprone-suspicious-include)
" @ONLY)
set_source_files_properties(${with_built_ins} PROPERTIES OBJECT_DEPENDS ${built_ins})
add_executable(fabledc-rules ${with_built_ins})
target_link_libraries(fabledc-rules PRIVATE fabled_rule_worker)

add_dependencies(fabledc fabledc-rules)
if(TARGET unit_tests)
  add_dependencies(unit_tests fabledc-rules)
endif()
