# The parsers and what they need, in one instrumented program. It takes Clang.
add_from_folders(fuzzer EXECUTABLE . ../../src/support ../../src/logic ../../src/table)
foreach(source output/loading output/model_file solver/normal_form solver/ranges solver/z3/smtlib_reader)
  target_sources(fuzzer PRIVATE ../../src/${source}.cpp)
endforeach()
target_link_libraries(fuzzer PRIVATE FastFloat::fast_float fmt::fmt GMP::gmpxx TBB::tbb utf8proc::utf8proc z3::libz3)
target_compile_options(fuzzer PRIVATE -fsanitize=fuzzer)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
