alto_library(hosted PUBLIC alto_image alto_machine PRIVATE ${CMAKE_DL_LIBS})
