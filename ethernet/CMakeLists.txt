alto_library(ethernet PUBLIC alto_support PRIVATE PkgConfig::xxhash ${CMAKE_DL_LIBS})

# libpcap is loaded and not linked, by the name that linking would have recorded: systems differ in it.
execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${pcap_LINK_LIBRARIES} OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "SONAME +([^\n]+)" soname_line "${headers}")
set_source_files_properties(libpcap.cpp PROPERTIES COMPILE_DEFINITIONS ALTO_LIBPCAP_NAME="${CMAKE_MATCH_1}")

add_subdirectory(bridges)
add_subdirectory(pup)
