#pragma once

#include <memory>
#include <string>

#include "feasibly/batches.hpp"

// This is in the library `feasibly::readers`, the only one that uses Arrow.

struct ArrowArrayStream;

namespace feasibly {

/// Opens delimited text, compressed or not, or Parquet. `-` is standard input.
/// The reader throws InputError for bad input, and Stopped when the context says so.
std::unique_ptr<TableReader> open_table(const std::string& path, const ReadOptions& options = {},
                                        const Context& context = {});

/// Takes over a stream of the Arrow C interface. `source` names it in messages.
std::unique_ptr<TableReader> open_stream(ArrowArrayStream* stream, const std::string& source,
                                         const ReadOptions& options = {}, const Context& context = {});

}  // namespace feasibly
