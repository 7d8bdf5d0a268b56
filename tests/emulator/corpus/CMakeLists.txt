alto_tests(corpus system alto_lab nlohmann_json::nlohmann_json PkgConfig::pcap)
