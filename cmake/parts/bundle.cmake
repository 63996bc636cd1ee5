# The published schema, which `cmake --build build --target bundle_schema` rewrites from the IR.
set(bundle_schema ${PROJECT_SOURCE_DIR}/backend/bundle/fabled.fbs)
add_executable(write_bundle_schema EXCLUDE_FROM_ALL backend/bundle/write_schema/main.cc)
target_link_libraries(write_bundle_schema PRIVATE fabled_backend)
add_custom_target(bundle_schema COMMAND write_bundle_schema ${bundle_schema} VERBATIM)
