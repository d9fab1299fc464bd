#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "feasibly/error.hpp"
#include "feasibly/limits.hpp"
#include "feasibly/table.hpp"
#include "support/text.hpp"
#include "table/cell_words.hpp"
#include "table/csv_writer.hpp"

namespace feasibly {
namespace {

using namespace std::string_view_literals;

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr std::size_t kDigitsOfDouble = 15;
constexpr std::size_t kDigitsOfInteger = 19;

bool contains(const auto& words, std::string_view word) {
  return std::ranges::find(words, word) != words.end();
}

// Keeps what the double alone would lose.
void keep_long_digits(std::string_view text, Decimal& number) {
  std::size_t seen = 0;
  std::size_t significant = 0;
  std::uint64_t digits = 0;
  for (const char c : text) {
    if (c == 'e' || c == 'E') break;
    if (!is_digit(c) || (c == '0' && seen == 0)) continue;
    if (++seen <= kDigitsOfInteger) digits = 10 * digits + static_cast<std::uint64_t>(c - '0');
    if (c != '0') significant = seen;
  }
  if (significant > kDigitsOfInteger) {
    number.spelling = text;
    std::ranges::replace(number.spelling, ',', '.');
  } else if (significant > kDigitsOfDouble) {
    number.digits = digits;
  }
}

// Takes out one kind of separator, if it stands between groups of three digits at the start.
std::string without_separators(std::string_view text, const NumberStyle& style) {
  const std::size_t first = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
  const std::size_t end = text.find_first_not_of("0123456789", first);
  if (end == std::string_view::npos || end == first || end > first + 3 || text[first] == '0')
    return std::string(text);
  const std::string_view other_mark = style.decimal_mark == '.' ? "," : ".";
  for (const std::string_view separator :
       {style.mark_is_known ? other_mark : " "sv, " "sv, "\u00a0"sv, "\u202f"sv, "\u2009"sv, "'"sv, "’"sv}) {
    std::string plain(text.substr(0, end));
    std::string_view rest = text.substr(end);
    while (rest.starts_with(separator) && std::min(rest.find_first_not_of("0123456789", separator.size()),
                                                   rest.size()) == separator.size() + 3) {
      plain += rest.substr(separator.size(), 3);
      rest.remove_prefix(separator.size() + 3);
    }
    if (plain.size() > end && (rest.empty() || rest[0] == style.decimal_mark || rest[0] == 'e'))
      return plain + std::string(rest);
  }
  return std::string(text);
}

int compare(const Decimal& left, const Decimal& right) {
  if (left.nearest != right.nearest) return left.nearest < right.nearest ? -1 : 1;
  return std::isinf(left.nearest) ? 1 : cmp(left.exact(), right.exact());
}

}  // namespace

CellParser::CellParser(const std::vector<std::string>& missing, NumberStyle style) : style_(style) {
  for (const std::string& marker : missing) {
    std::string as_number(trim(marker));
    std::ranges::replace(as_number, '.', style.decimal_mark);
    if (Decimal number; read_number(as_number, number)) {
      missing_numbers_.push_back(number);
    } else {
      missing_words_.push_back(lower_case(trim(marker)));
    }
  }
}

bool CellParser::read_decorated(std::string_view text, Decimal& number) const {
  constexpr std::size_t kLongest = 100;
  if (text.size() > kLongest || text.size() < 2) return false;
  if (text.starts_with("−")) return read_number("-" + std::string(text.substr("−"sv.size())), number);
  if (style_.percentages && text.ends_with('%')) {
    text.remove_suffix(text.ends_with("\u00a0%") ? 3 : 1);
    return read_number(std::string(trim(text)) + "e-2", number);
  }
  const std::string plain = without_separators(text, style_);
  return plain.size() < text.size() && read_number(plain, number);
}

bool CellParser::read_number(std::string_view text, Decimal& number) const {
  using Format = fast_float::chars_format;
  const fast_float::parse_options options(Format::general | Format::no_infnan | Format::allow_leading_plus,
                                          style_.decimal_mark);
  double value = 0;
  const auto parsed = fast_float::from_chars_advanced(text.begin(), text.end(), value, options);
  if (parsed.ec == std::errc::invalid_argument || parsed.ptr != text.end()) {
    return read_decorated(text, number);
  }
  if (text.size() > limits::kTokenBytes)
    throw InputError(
        fmt::format("a number may have at most {} characters", with_commas(limits::kTokenBytes)));
  if (parsed.ec != std::errc() || (value != 0 && !std::isnormal(value))) {
    throw InputError(fmt::format("{} is outside the range of numbers, 1e-307 to 1e308", excerpt(text)));
  }
  number.nearest = value;
  if (text.size() > kDigitsOfDouble) keep_long_digits(text, number);
  return true;
}

bool CellParser::read_end(std::string_view text, Decimal& end) const {
  text = trim(text);
  if (read_number(text, end)) return true;
  const std::string word = lower_case(text);
  end.nearest = word == "-inf" ? -kInfinity : kInfinity;
  return word == "-inf" || word == "inf" || word == "+inf";
}

bool CellParser::read_interval(std::string_view text, Cell& cell) const {
  for (const std::string_view sign : {"<="sv, "≤"sv, "<"sv, ">="sv, "≥"sv, ">"sv}) {
    if (!text.starts_with(sign)) continue;
    const bool below = sign[0] == '<' || sign == "≤";
    cell.low.nearest = -kInfinity;
    cell.high.nearest = kInfinity;
    (below ? cell.high_excluded : cell.low_excluded) = sign.size() == 1;
    return read_number(trim(text.substr(sign.size())), below ? cell.high : cell.low);
  }
  if ((text[0] == '[' || text[0] == '(') && (text.back() == ']' || text.back() == ')')) {
    const std::string_view inside = text.substr(1, text.size() - 2);
    const std::size_t split = inside.find(inside.find(';') == std::string_view::npos ? ',' : ';');
    cell.low_excluded = text[0] == '(';
    cell.high_excluded = text.back() == ')';
    return split != std::string_view::npos && read_end(inside.substr(0, split), cell.low) &&
           read_end(inside.substr(split + 1), cell.high);
  }
  for (const std::string_view sign : {".."sv, "±"sv, "+/-"sv}) {
    const std::size_t split = text.find(sign);
    if (split == std::string_view::npos || !read_number(trim(text.substr(0, split)), cell.low) ||
        !read_number(trim(text.substr(split + sign.size())), cell.high)) {
      continue;
    }
    if (sign == "..") return true;
    const Rational centre = cell.low.exact();
    const Rational radius = cell.high.exact();
    cell.low = cell.high = {};
    const CellParser plain;
    return plain.read_number(to_text(centre - radius), cell.low) &&
           plain.read_number(to_text(centre + radius), cell.high);
  }
  return false;
}

bool CellParser::is_marker(const Decimal& number) const {
  return std::ranges::any_of(missing_numbers_, [&](const Decimal& m) { return compare(m, number) == 0; });
}

Cell CellParser::parse(double value) const {
  const Cell cell = Cell::of(value);
  return cell.kind == CellKind::number && is_marker(cell.value) ? Cell() : cell;
}

// Inlining lets the compiler drop the parts of fast_float that such numbers never reach.
[[gnu::flatten]] void CellParser::parse_into(std::string_view text, Column& column) const {
  if (text.size() <= kDigitsOfDouble && missing_numbers_.empty() && !style_.percentages) {
    using Format = fast_float::chars_format;
    const fast_float::parse_options options(Format::fixed | Format::no_infnan, style_.decimal_mark);
    double value = std::numeric_limits<double>::quiet_NaN();
    if (text.empty() ||
        fast_float::from_chars_advanced(text.begin(), text.end(), value, options).ptr == text.end()) {
      column.push_number(value);
      return;
    }
  }
  column.push_back(parse(text));
}

[[gnu::noinline]] Cell CellParser::parse(std::string_view text) const {
  Cell cell;
  text = trim(text);
  if (text.empty()) return cell;
  if (text.size() > limits::kCellBytes)
    throw InputError("a cell may have at most 1 MB. A quote may be missing.");
  // Failing to read a number is slow, and a column may be full of intervals.
  if (text[0] != '[' && read_number(text, cell.value)) {
    cell.kind = CellKind::number;
    if (!missing_numbers_.empty() && is_marker(cell.value)) return {};
    if (style_.percentages && !text.ends_with('%') && cell.value.nearest != 0)
      throw InputError(excerpt(text) + " has no %, unlike the cells above it");
    return cell;
  }
  if (!missing_words_.empty() && contains(missing_words_, lower_case(text))) return cell;
  if (read_interval(text, cell)) {
    const int order = compare(cell.low, cell.high);
    if (order > 0 || (order == 0 && (cell.low_excluded || cell.high_excluded))) {
      throw InputError(fmt::format("the interval {} is empty. Its lower end comes first.", excerpt(text)));
    }
    const bool says_nothing = std::isinf(cell.low.nearest) && std::isinf(cell.high.nearest);
    cell.kind = says_nothing ? CellKind::gap : CellKind::interval;
    return cell;
  }
  cell = {};
  const std::string lowered = text.size() <= 5 ? lower_case(text) : "";
  if (contains(kGapWords, lowered)) return cell;
  cell.kind = CellKind::word;
  cell.word = unguarded(text);
  if (Decimal number; cell.word != text && read_number(cell.word, number)) cell.word = text;
  if (contains(kTrueWords, lowered)) cell.value.nearest = 1;
  if (contains(kFalseWords, lowered)) cell.value.nearest = 0;
  return cell;
}

}  // namespace feasibly
