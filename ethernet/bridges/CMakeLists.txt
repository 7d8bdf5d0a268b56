alto_library(bridges PUBLIC alto_ethernet PRIVATE PkgConfig::nats PkgConfig::xxhash Threads::Threads)
target_include_directories(alto_bridges SYSTEM PRIVATE ${asio_folder})
