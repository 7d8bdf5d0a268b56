alto_library(engine PUBLIC alto_machine)
