#pragma once

#include <array>
#include <string_view>

// The words that mean something in any column, in lower case.
namespace feasibly {

inline constexpr auto kGapWords =
    std::to_array<std::string_view>({"na", "nan", "n/a", "#n/a", "<na>", "null", "?", "*"});
inline constexpr auto kTrueWords = std::to_array<std::string_view>({"true", "yes", "t", "y"});
inline constexpr auto kFalseWords = std::to_array<std::string_view>({"false", "no", "f", "n"});

}  // namespace feasibly
