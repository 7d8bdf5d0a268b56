alto_library(support PUBLIC fmt::fmt)
