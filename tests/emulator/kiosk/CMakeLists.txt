alto_tests(kiosk system alto_kiosk_view X11)
target_sources(kiosk_tests PRIVATE ../window/desktop.cpp)
# Xlib's macros take common names.
set_source_files_properties(close_request.cpp ../window/desktop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
