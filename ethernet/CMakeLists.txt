alto_library(ethernet PUBLIC alto_support PRIVATE PkgConfig::pcap PkgConfig::xxhash)

add_subdirectory(bridges)
add_subdirectory(pup)
