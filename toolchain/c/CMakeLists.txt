alto_library(c PUBLIC alto_object)
