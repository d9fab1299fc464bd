#pragma once

#include <array>
#include <string_view>
#include <utility>

#include "feasibly/formula.hpp"

namespace feasibly {

// How the text syntax spells each comparison.
inline constexpr auto kComparisons = std::to_array<std::pair<Op, std::string_view>>({
    {Op::less, "<"},
    {Op::less_equal, "<="},
    {Op::equal, "="},
    {Op::not_equal, "!="},
    {Op::greater_equal, ">="},
    {Op::greater, ">"},
});

constexpr std::string_view comparison_symbol(Op op) {
  for (const auto& [comparison, symbol] : kComparisons) {
    if (comparison == op) return symbol;
  }
  return {};
}

// Whether `left op right` holds, given the sign of left - right.
constexpr bool comparison_holds(Op op, int sign) {
  if (sign < 0) return op == Op::less || op == Op::less_equal || op == Op::not_equal;
  if (sign > 0) return op == Op::greater || op == Op::greater_equal || op == Op::not_equal;
  return op == Op::less_equal || op == Op::equal || op == Op::greater_equal;
}

inline constexpr int kLargestPower = 100;

inline bool is_allowed_exponent(const Expr& exponent) {
  return exponent.op() == Op::number && exponent.sort() == Sort::integer && exponent.value() >= 1 &&
         exponent.value() <= kLargestPower;
}

inline unsigned exponent_of(const Expr& power) {
  return static_cast<unsigned>(power[1].value().get_num().get_ui());
}

// A comparison's sides, rearranged so that the right one is a number.
inline std::pair<Expr, Rational> term_and_limit(const Expr& comparison) {
  if (comparison[1].op() == Op::number) return {comparison[0], comparison[1].value()};
  return {Expr::make(Op::sum, {comparison[0], Expr::make(Op::minus, {comparison[1]})}), 0};
}

// The bounds of a variable's declared range, on a term that stands for it.
inline void add_range(const Variable& range, const Expr& term, std::vector<Expr>& conditions) {
  if (range.lower) conditions.push_back(Expr::make(Op::greater_equal, {term, Expr::number(*range.lower)}));
  if (range.upper) conditions.push_back(Expr::make(Op::less_equal, {term, Expr::number(*range.upper)}));
}

}  // namespace feasibly
