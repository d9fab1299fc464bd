#include "table/csv_writer.hpp"

#include <fmt/compile.h>

#include "support/text.hpp"

namespace feasibly {
namespace {

bool starts_like_formula(std::string_view text) {
  return text.substr(0, 1).find_first_of("=+-@\t\r") == 0;
}

}  // namespace

std::string csv_field(std::string text, Audience audience) {
  if (audience == Audience::anyone && starts_like_formula(text)) text.insert(0, "'");
  if (text.find_first_of(",;|\"\t\r\n") == std::string::npos) return text;
  return doubling_quotes(text, '"');
}

std::string csv_cell(const Column& column, std::size_t row, Audience audience) {
  if (column.kind(row) != CellKind::number) return csv_field(column.text(row), audience);
  if (column.summary().long_numbers) return column.text(row);
  const double value = column.values()[row];
  return column.summary().whole ? fmt::format_int(static_cast<std::int64_t>(value)).str()
                                : fmt::format(FMT_COMPILE("{}"), value);
}

std::string csv_header(const Table& table, Audience audience) {
  std::string text;
  for (const Column& column : table.columns)
    text += csv_field(column.name(), audience) + (&column == &table.columns.back() ? '\n' : ',');
  return text;
}

std::string csv_rows(const Table& table, Audience audience) {
  std::string text;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    for (const Column& column : table.columns) (text += csv_cell(column, row, audience)) += ',';
    text.back() = '\n';
  }
  return text;
}

std::string_view unguarded(std::string_view text) {
  return text.starts_with('\'') && starts_like_formula(text.substr(1)) ? text.substr(1) : text;
}

}  // namespace feasibly
