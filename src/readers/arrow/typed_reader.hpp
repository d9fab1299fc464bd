#pragma once

#include "feasibly/read.hpp"

// Typed columns: a Parquet file, or a stream from another library in this process.
namespace feasibly {

std::unique_ptr<TableReader> open_parquet(const std::string& path, const ReadOptions& options,
                                          const Context& context);

std::unique_ptr<TableReader> open_typed_stream(ArrowArrayStream* stream, const std::string& source,
                                               const ReadOptions& options, const Context& context);

}  // namespace feasibly
