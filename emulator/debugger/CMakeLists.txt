alto_library(debugger PUBLIC alto_decoders alto_lab PRIVATE alto_roms)
