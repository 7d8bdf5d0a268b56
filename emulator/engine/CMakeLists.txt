alto_library(engine PUBLIC alto_machine)
file(GLOB native_sources CONFIGURE_DEPENDS native/*.cpp)
target_sources(alto_engine PRIVATE ${native_sources})

# Short chains of comparisons predict better than jump tables here, and run about a tenth faster.
# A vector load of words that were just stored one by one stalls the host.
target_compile_options(alto_engine PRIVATE -fno-jump-tables -fno-tree-vectorize -fno-tree-slp-vectorize)
