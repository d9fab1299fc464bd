#pragma once

#include <memory>
#include <string>
#include <vector>

#include "feasibly/read.hpp"

namespace feasibly {

// Appends the next piece of a file to a text. Returns false at the end.
using ByteSource = std::function<bool(std::string&)>;

inline constexpr std::size_t kPieceBytes = std::size_t{1} << 17U;

std::unique_ptr<TableReader> open_csv(ByteSource bytes, const std::string& source, const ReadOptions& options,
                                      const Context& context);

// UTF-8 from bytes in another encoding.
ByteSource decoded(ByteSource bytes, const std::string& encoding, const std::string& source);

void require_few_columns(std::size_t count, const std::string& source);

// A table with no rows. An empty name becomes `c` and the column's number; a repeated one is an error.
Table empty_table(const std::vector<std::string>& names, const std::string& source, const std::string& unit);

// Calls `fill` for each column. An InputError from it is about the cell that it was adding, and is passed on
// with that cell's place.
void fill_columns(Table& batch, const std::function<void(std::size_t, Column&)>& fill);

}  // namespace feasibly
