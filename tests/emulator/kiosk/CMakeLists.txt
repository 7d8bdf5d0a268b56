alto_tests(kiosk system alto_kiosk_view X11)
target_sources(kiosk_tests PRIVATE ../window/desktop.cpp)
