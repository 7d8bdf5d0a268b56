alto_library(ethernet PUBLIC alto_support PRIVATE PkgConfig::pcap PkgConfig::xxhash)
