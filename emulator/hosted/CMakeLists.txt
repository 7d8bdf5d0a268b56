alto_library(hosted PUBLIC alto_lab PRIVATE ${CMAKE_DL_LIBS})
