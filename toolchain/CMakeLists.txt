add_library(alto_toolchain INTERFACE)
