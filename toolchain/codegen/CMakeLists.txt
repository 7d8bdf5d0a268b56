alto_library(codegen PUBLIC alto_ir)
