alto_tests(run_command system alto_lab nlohmann_json::nlohmann_json PkgConfig::pcap)
