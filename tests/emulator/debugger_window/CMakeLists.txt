alto_tests(debugger_window system alto_debugger_ui X11)
target_sources(debugger_window_tests PRIVATE ../window/desktop.cpp ../window/probe_pack.cpp)
# Xlib's macros take common names.
set_source_files_properties(../window/desktop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
