alto_library(debugger_ui PUBLIC alto_ui PRIVATE alto_debugger alto_decoders tomlplusplus::tomlplusplus)
