alto_library(decoders PUBLIC alto_machine PRIVATE alto_pup)
