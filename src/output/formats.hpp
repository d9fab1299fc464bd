#pragma once

#include <nlohmann/json.hpp>
#include <span>
#include <string>

#include "feasibly/check.hpp"
#include "table/csv_writer.hpp"

namespace feasibly {

using Json = nlohmann::ordered_json;

// `names` are in the order of the enumeration's values.
const char* name_in(const auto& names, auto value) {
  return names.at(static_cast<std::size_t>(value));
}

Json to_json_number(const Rational& value);

// On one line, with its line break.
std::string dumped(const Json& json);

// With two digits that tell it from 0% and 100%.
std::string percent_of(double share);
inline std::string percent_of(std::size_t part, std::size_t whole) {
  return percent_of(static_cast<double>(part) / static_cast<double>(std::max<std::size_t>(whole, 1)));
}

inline constexpr std::size_t kErrorLinesShown = 5;

// "2 wrongly accepted, 0 wrongly rejected (lines 4, 9)", given the lines of the first few errors.
std::string errors_text(const Score& score, std::span<const std::size_t> lines, std::string_view unit);

}  // namespace feasibly
