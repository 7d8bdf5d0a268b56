file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(fuzz_targets OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(fuzz_targets
    PUBLIC alto_debugger alto_dregs_runtime alto_gdl alto_roms PRIVATE PkgConfig::archive)
target_compile_definitions(fuzz_targets PRIVATE ALTO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(fuzz_targets PRIVATE -O0)
if(NOT CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize=address")
    return()
endif()

target_compile_options(fuzz_targets PRIVATE -fsanitize=fuzzer-no-link)
add_executable(fuzz)
target_link_libraries(fuzz PRIVATE fuzz_targets -fsanitize=fuzzer)
add_dependencies(unit_tests fuzz)

# The quick run. Under the `sanitize` preset only this folder reports coverage, so it is the seeds and a fixed series
# of their mutations. Each pair is a target and its number of runs.
set(quick_runs image 60  file_system 60  state 60  script 2000  lab_file 1000  mu 200  mb 100  asm 200  c 300
    object 200  frames 2000  pup 2000  microcode 40  guest 20  gdl 60  commands 40)
while(quick_runs)
    list(POP_FRONT quick_runs target runs)
    add_test(NAME Fuzz.${target} COMMAND fuzz --target=${target} -runs=${runs} -seed=1973 -keep_seed=1 -mutate_depth=2)
    set_tests_properties(Fuzz.${target} PROPERTIES LABELS unit)
endwhile()
