alto_tests(network system alto_lab alto_roms PkgConfig::pcap)
