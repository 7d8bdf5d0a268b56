alto_library(microcode PUBLIC alto_support)
