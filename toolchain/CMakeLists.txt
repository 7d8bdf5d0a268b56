foreach(stage object assembler linker c gdl ir codegen lowering image)
    add_subdirectory(${stage})
endforeach()

add_executable(build_runtime tool/build_runtime.cpp)
target_link_libraries(build_runtime PRIVATE alto_assembler alto_lowering)

set(runtime_folder ${PROJECT_SOURCE_DIR}/games/runtime)
file(GLOB_RECURSE runtime_headers CONFIGURE_DEPENDS ${runtime_folder}/*.h)
file(GLOB_RECURSE runtime_sources CONFIGURE_DEPENDS ${runtime_folder}/*.c ${runtime_folder}/*.asm)
set(runtime_objects ${CMAKE_CURRENT_BINARY_DIR}/runtime.o)
add_custom_command(OUTPUT ${runtime_objects}
    COMMAND build_runtime ${runtime_objects} ${runtime_folder} ${runtime_headers} ${runtime_sources}
    DEPENDS build_runtime ${runtime_headers} ${runtime_sources}
    COMMENT "Compiling the runtime"
    VERBATIM)

alto_library(toolchain PUBLIC alto_assembler alto_image alto_lowering)
alto_embed(alto_toolchain embedded_runtime_headers ${runtime_folder} ${runtime_headers})
alto_embed(alto_toolchain embedded_runtime_objects ${CMAKE_CURRENT_BINARY_DIR} ${runtime_objects})
