#pragma once

#include "readers/csv_records.hpp"
#include "readers/formats.hpp"

namespace feasibly {

enum class Packing : std::uint8_t { gzip, bzip2, zstd, lz4 };

// All that is asked of Arrow. Loading its hundred shared libraries takes longer than learning most formulas,
// so it waits for the first file that needs it.
struct ArrowModule {
  std::unique_ptr<TableReader> (*open_parquet)(const std::string& path, const ReadOptions&, const Context&);
  decltype(&feasibly::open_stream) open_stream;
  ByteSource (*unpacked)(const std::string& path, Packing);

  // For text with quotes, as in csv_records.hpp.
  decltype(&feasibly::whole_records) whole_records;
  decltype(&feasibly::split_block) split_block;
  decltype(&feasibly::split_record) split_record;
};

// Loads it on first use.
const ArrowModule& arrow_module();

// The module's one entry.
extern "C" const ArrowModule* feasibly_arrow_module();

}  // namespace feasibly
