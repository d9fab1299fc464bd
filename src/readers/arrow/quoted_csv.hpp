#pragma once

#include "readers/csv_records.hpp"

// The functions of csv_records.hpp, for text with quotes.
namespace feasibly {

std::size_t whole_quoted_records(std::string_view text, char delimiter);
BlockCells split_quoted_block(std::string_view text, char delimiter, std::size_t lines, std::size_t columns);
std::size_t split_quoted_record(std::string_view text, char delimiter, std::vector<std::string>& fields);

}  // namespace feasibly
