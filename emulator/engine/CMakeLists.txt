alto_library(engine PUBLIC alto_machine)
# Short chains of comparisons predict better than jump tables here, and run about a tenth faster.
target_compile_options(alto_engine PRIVATE -fno-jump-tables)
