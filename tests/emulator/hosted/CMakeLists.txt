alto_tests(hosted system alto_host alto_hosted alto_lab alto_roms X11)
target_sources(hosted_tests PRIVATE ../window/desktop.cpp)
set_source_files_properties(../window/desktop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # Xlib has many macros.
