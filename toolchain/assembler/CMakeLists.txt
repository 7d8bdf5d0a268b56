alto_library(assembler PUBLIC alto_object)
