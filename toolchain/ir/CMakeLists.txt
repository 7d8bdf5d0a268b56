alto_library(ir PUBLIC alto_object)
