#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "feasibly/table.hpp"

namespace feasibly {

struct Record {
  std::vector<std::string> fields;
  std::size_t offset = 0;  // In the text, of its first byte and of the byte after it.
  std::size_t end = 0;
  std::size_t line = 0;
};

// LF, CRLF and CR each end a line.
std::size_t count_lines(std::string_view text);

// In these three, text ends at a line end. Without a quote it splits at each delimiter. With one, Arrow reads
// it.

// The length of the start that holds only whole records. A quoted cell may have line breaks.
std::size_t whole_records(std::string_view text, char delimiter);

// Parses the cells at one index of their rows into a column. It may point into the text.
using BlockCells = std::function<void(std::size_t index, const CellParser&, Column&)>;
// Empty unless each line is one row with so many fields.
BlockCells split_block(std::string_view text, char delimiter, std::size_t lines, std::size_t columns);

// Of the first record. Returns its length, or 0 if it doesn't end.
std::size_t split_record(std::string_view text, char delimiter, std::vector<std::string>& fields);

// Splits text a record at a time, passing over blank lines. This is slower than a whole block at once,
// but takes records of any length and knows each one's line.
class RecordSplitter {
 public:
  // A last record without a line end is left unread.
  RecordSplitter(std::string_view text, char delimiter, std::size_t first_line)
      : text_(text), delimiter_(delimiter), line_(first_line) {}

  std::optional<Record> next();
  void skip_lines(std::size_t count);
  [[nodiscard]] std::size_t offset() const { return offset_; }
  [[nodiscard]] std::size_t line() const { return line_; }

 private:
  std::string_view text_;
  char delimiter_;
  std::size_t line_;
  std::size_t offset_ = 0;
};

}  // namespace feasibly
