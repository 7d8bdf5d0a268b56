alto_library(lowering PUBLIC alto_c PRIVATE alto_codegen)
