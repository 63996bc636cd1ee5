cmake_minimum_required(VERSION 3.25)
project(Fabled VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "A compiler for tabletop content")

option(FABLED_TESTS "Build the tests and benchmarks" ON)
option(FABLED_WERROR "Make compiler warnings errors" OFF)
option(FABLED_FEW_UNITS "Compile each layer as one unit: quicker from cold, slower to rebuild" OFF)
set(FABLED_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)
include(cmake/sources.cmake)

# One library for each folder. .ci/check-layers holds the includes to the same order.
fabled_layer(ir fabled_absl fabled_re2 fabled_utf8proc)
fabled_layer(frontend fabled_ir)
fabled_layer(runtime fabled_ir)
fabled_layer(passes fabled_runtime)
fabled_layer(backend fabled_ir fabled_sodium fabled_zstd)
fabled_layer(cli fabled_frontend fabled_passes fabled_backend)
target_compile_definitions(fabled_cli PRIVATE FABLED_VERSION="${PROJECT_VERSION}")

fabled_embed(fabled_cli DiagnosticPages docs/diagnostics)
fabled_embed(fabled_cli Templates cli/setup/templates)

add_executable(fabledc cli/main/main.cc cli/main/parse_arguments.cc)
target_link_libraries(fabledc PRIVATE fabled_cli)
if(NOT FABLED_SANITIZE)
  # It starts in a third of the time, and runs wherever it is copied.
  target_link_options(fabledc PRIVATE -static)
endif()

if(FABLED_TESTS)
  enable_testing()
  include(tests/tests.cmake)
endif()

# Helper programs, generated code and packages: a file for each.
file(GLOB parts CONFIGURE_DEPENDS cmake/parts/*.cmake)
foreach(part IN LISTS parts)
  include(${part})
endforeach()
