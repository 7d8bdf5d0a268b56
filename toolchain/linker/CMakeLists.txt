alto_library(linker PUBLIC alto_object)
