#include "readers/arrow/quoted_csv.hpp"

#include <arrow/buffer.h>
#include <arrow/csv/chunker.h>
#include <arrow/csv/parser.h>

#include "readers/arrow/status.hpp"

namespace feasibly {
namespace {

arrow::csv::ParseOptions dialect(char delimiter) {
  auto options = arrow::csv::ParseOptions::Defaults();
  options.delimiter = delimiter;
  options.newlines_in_values = true;
  return options;
}

auto field_visitor(auto take) {
  return [take](const std::uint8_t* data, std::uint32_t size, bool /*quoted*/) {
    take(std::string_view(reinterpret_cast<const char*>(data), size));
    return arrow::Status::OK();
  };
}

}  // namespace

std::size_t whole_quoted_records(std::string_view text, char delimiter) {
  std::shared_ptr<arrow::Buffer> whole;
  std::shared_ptr<arrow::Buffer> partial;
  const auto chunker = arrow::csv::MakeChunker(dialect(delimiter));
  require_ok(chunker->Process(std::make_shared<arrow::Buffer>(text), &whole, &partial), "the table");
  return static_cast<std::size_t>(whole->size());
}

BlockCells split_quoted_block(std::string_view text, char delimiter, std::size_t lines, std::size_t columns) {
  const auto rows = static_cast<std::int32_t>(lines);
  const auto block = std::make_shared<arrow::csv::BlockParser>(dialect(delimiter),
                                                               static_cast<std::int32_t>(columns), -1, rows);
  std::uint32_t used = 0;
  if (!block->Parse(text, &used).ok() || block->num_rows() != rows) return nullptr;
  return [block](std::size_t index, const CellParser& parser, Column& column) {
    const auto add_cell = field_visitor([&](std::string_view cell) { parser.parse_into(cell, column); });
    require_ok(block->VisitColumn(static_cast<std::int32_t>(index), add_cell), "the table");
  };
}

std::size_t split_quoted_record(std::string_view text, char delimiter, std::vector<std::string>& fields) {
  // Arrow sizes its buffers by the text that it is given, so it gets little more than the record.
  for (std::size_t length = 256;; length *= 4) {
    const std::string_view window = text.substr(0, length);
    const bool is_all = window.size() == text.size();
    arrow::csv::BlockParser parser(dialect(delimiter), -1, -1, 1);
    std::uint32_t used = 0;
    const bool has_record = parser.Parse(window, &used).ok() && parser.num_rows() > 0;
    if (!has_record && is_all) return 0;
    if (!has_record || (used == window.size() && !is_all)) continue;  // It may end within CRLF.
    require_ok(parser.VisitLastRow(field_visitor([&](std::string_view cell) { fields.emplace_back(cell); })),
               "the table");
    return used;
  }
}

}  // namespace feasibly
