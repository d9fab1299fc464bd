#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace feasibly {

constexpr bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

constexpr std::string_view trim(std::string_view text) {
  const auto is_space = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

bool is_utf8(std::string_view text);

// Unicode's composed form (NFC), so that text which looks alike is equal. Anything but UTF-8 stays as it is.
std::string composed(std::string_view text);

std::string lower_case(std::string_view text);

// Wraps text in `mark`, with backslash escapes for the mark, backslashes and control characters.
std::string quote(std::string_view text, char mark = '"');

// Wraps text in `mark`, and doubles each mark within, as CSV and SQL do.
std::string doubling_quotes(std::string_view text, char mark);

// A quoted start of the text, short enough for a message.
std::string excerpt(std::string_view text);

// "1,234".
std::string with_commas(std::size_t count);

// "1 row", "2,000 rows". The plural defaults to the singular with an s.
std::string counted(std::size_t count, std::string_view singular, std::string_view plural = {});

// The first few items, separated by commas.
std::string short_list(const std::vector<std::string>& items);

// "Did you mean ...?" if one of `names` is close to `wanted`, and otherwise a list of them.
std::string suggestion(std::string_view wanted, const std::vector<std::string>& names);

}  // namespace feasibly
