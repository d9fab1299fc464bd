#include "readers/csv_records.hpp"

#include <algorithm>
#include <ranges>

#include "readers/arrow/module.hpp"

namespace feasibly {
namespace {

bool has_quote(std::string_view text) {
  return text.find('"') != std::string_view::npos;
}

// Where each field starts, and last the text's length. It stops soon after `most` fields.
std::vector<std::uint32_t> field_starts(std::string_view text, char delimiter, std::size_t most) {
  constexpr std::size_t kStride = 1024;
  const char line_end = text.back();
  std::vector<std::uint32_t> starts(most + kStride + 2);
  std::size_t count = 1;
  for (std::size_t at = 0; at < text.size() && count <= most + 1;) {
    // Fields vary in length, so a branch here would be mispredicted at each.
    for (const std::size_t end = std::min(text.size(), at + kStride); at < end; ++at) {
      starts[count] = static_cast<std::uint32_t>(at + 1);
      count +=
          static_cast<std::size_t>(text[at] == delimiter) | static_cast<std::size_t>(text[at] == line_end);
    }
  }
  starts.resize(count);
  return starts;
}

}  // namespace

std::size_t count_lines(std::string_view text) {
  std::size_t lines = 0;
  for (auto at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) ++lines;
  for (auto at = text.find('\r'); at != std::string_view::npos; at = text.find('\r', at + 1)) {
    if (!text.substr(at).starts_with("\r\n")) ++lines;
  }
  return lines;
}

std::size_t whole_records(std::string_view text, char delimiter) {
  return has_quote(text) ? arrow_module().whole_records(text, delimiter) : text.size();
}

BlockCells split_block(std::string_view text, char delimiter, std::size_t lines, std::size_t columns) {
  if (lines * columns > text.size()) return nullptr;
  // A line of spaces is blank, though with one column it has the right number of fields.
  if (columns == 1 && std::min(text.find(" \n"), text.find(" \r")) != std::string_view::npos) return nullptr;
  if (has_quote(text)) return arrow_module().split_block(text, delimiter, lines, columns);
  std::vector<std::uint32_t> starts = field_starts(text, delimiter, lines * columns);
  if (starts.size() != lines * columns + 1) return nullptr;
  for (std::size_t first = 0; first < lines * columns; first += columns) {
    const bool is_blank = text[starts[first]] == '\n' || text[starts[first]] == '\r';
    if (is_blank || text[starts[first + columns] - 1] != text.back()) return nullptr;
  }
  return [text, columns, starts = std::move(starts)](std::size_t index, const CellParser& parser,
                                                     Column& column) {
    for (std::size_t field = index; field + 1 < starts.size(); field += columns) {
      std::string_view cell(&text[starts[field]], starts[field + 1] - starts[field] - 1);
      if (index + 1 == columns && cell.ends_with('\r')) cell.remove_suffix(1);
      parser.parse_into(cell, column);
    }
  };
}

std::size_t split_record(std::string_view text, char delimiter, std::vector<std::string>& fields) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  if (has_quote(line)) return arrow_module().split_record(text, delimiter, fields);
  if (line.size() == text.size()) return 0;
  for (const auto field : std::views::split(line, delimiter)) fields.emplace_back(field.begin(), field.end());
  return line.size() + (text.substr(line.size()).starts_with("\r\n") ? 2 : 1);
}

void RecordSplitter::skip_lines(std::size_t count) {
  for (; count > 0 && offset_ < text_.size(); --count, ++line_) {
    const std::size_t end = std::min(text_.find_first_of("\r\n", offset_), text_.size() - 1);
    offset_ = end + (text_.substr(end).starts_with("\r\n") ? 2 : 1);
  }
}

std::optional<Record> RecordSplitter::next() {
  while (offset_ < text_.size()) {
    const std::string_view rest = text_.substr(offset_);
    const std::size_t visible = rest.find_first_not_of(' ');
    if (visible == std::string_view::npos) break;
    if (rest[visible] == '\r' || rest[visible] == '\n') {
      skip_lines(1);
      continue;
    }
    Record record{.offset = offset_, .line = line_};
    const std::size_t length = split_record(rest, delimiter_, record.fields);
    if (length == 0) break;
    line_ += count_lines(rest.substr(0, length));
    record.end = offset_ += length;
    return record;
  }
  return std::nullopt;
}

}  // namespace feasibly
