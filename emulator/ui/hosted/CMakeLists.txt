alto_library(hosted_ui PUBLIC alto_hosted alto_ui)
