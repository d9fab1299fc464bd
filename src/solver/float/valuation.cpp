#include "solver/float/valuation.hpp"

#include <bit>

namespace feasibly {
namespace {

using Ends = std::pair<double, double>;
constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
constexpr Ends kAnything = {-kInfinity, kInfinity};

// Also turns what overflowed into no limit.
Ends widened(double low, double high, std::size_t roundings = 1) {
  low -= rounding_bound(std::abs(low), roundings);
  high += rounding_bound(std::abs(high), roundings);
  return {std::isnan(low) ? -kInfinity : low, std::isnan(high) ? kInfinity : high};
}

Ends multiply(Ends left, Ends right) {
  const auto times = [](double a, double b) { return a == 0 || b == 0 ? 0 : a * b; };
  const auto [low, high] = std::minmax({times(left.first, right.first), times(left.first, right.second),
                                        times(left.second, right.first), times(left.second, right.second)});
  return widened(low, high);
}

double raised(double base, unsigned exponent) {
  double result = base;
  for (unsigned count = 1; count < exponent; ++count) result *= base;
  return result;
}

Range range_of_cell(Ends ends) {
  constexpr double kRelativeMargin = 1e-12;
  const auto [low, high] = widened(ends.first, ends.second);
  const auto inward = [](double end, double sign) {
    return std::isinf(end) ? end : end + sign * (std::abs(end) * kRelativeMargin + 1e-100);
  };
  return {low, high, inward(ends.first, 1), inward(ends.second, -1)};
}

}  // namespace

Valuation::Valuation(const NormalForm& normal)
    : normal_(normal),
      known_(normal.whole.size() + normal.nonlinear.size()),
      trial_(known_),
      is_unknown_(known_.size()) {
  for (const NormalForm::Form& form : normal.forms) {
    starts_.push_back(terms_.size());
    for (const NormalForm::Term& term : form.terms) terms_.push_back({term.nearest, term.variable});
  }
  starts_.push_back(terms_.size());
}

void Valuation::load(const Row& row, std::vector<Range>& ranges) {
  row_ = row;
  scale_ = 0;
  ranges.resize(known_.size());
  unknowns_.resize(known_.size());
  std::size_t count = 0;
  const auto record = [&](Index variable, Estimate value) {
    // Gaps fall at random, so a branch on them would be mispredicted.
    const bool unknown = std::isnan(value.value);
    const std::uint64_t mask = static_cast<std::uint64_t>(unknown) - 1;
    const auto or_zero = [&](double x) {
      return std::bit_cast<double>(std::bit_cast<std::uint64_t>(x) & mask);
    };
    const Estimate known{or_zero(value.value), or_zero(value.size)};
    known_[variable] = known;
    trial_[variable] = known;
    is_unknown_[variable] = unknown ? 1 : 0;
    unknowns_[count] = variable;
    count += unknown ? 1 : 0;
    ranges[variable] = Range();
  };
  Index variable = 0;
  for (const Column* column : row.columns) {
    const double value = column == nullptr ? kNaN : column->values()[row.index];
    record(variable, {value, std::abs(value)});
    scale_ = std::max(scale_, known_[variable].size);
    if (column != nullptr && column->kind(row.index) == CellKind::interval) {
      ranges[variable] = range_of_cell(column->ends(row.index));
      if (normal_.whole[variable]) ranges[variable].keep_whole_numbers();
    }
    ++variable;
  }
  const auto is_known = [&](const NormalForm::Operand& operand) {
    return std::ranges::none_of(terms(operand.form),
                                [&](const Term& term) { return is_unknown(term.variable); });
  };
  for (const NormalForm::Nonlinear& term : normal_.nonlinear) {
    record(variable++, is_known(term.left) && is_known(term.right) ? estimate(term) : Estimate{kNaN});
  }
  unknowns_.resize(count);
}

Valuation::Estimate Valuation::estimate(Index form) const {
  Estimate sum;
  for (const Term& term : terms(form)) {
    sum.value += term.coefficient * trial_[term.variable].value;
    sum.size += std::abs(term.coefficient) * trial_[term.variable].size;
  }
  return sum;
}

// Here the size is such that the error is below size × 2^-52, as it is for a cell.
Valuation::Estimate Valuation::estimate(const NormalForm::Operand& operand) const {
  const Estimate sum = estimate(operand.form);
  const double size = std::abs(operand.nearest_factor) * sum.size + std::abs(operand.nearest_constant);
  return {operand.nearest_factor * sum.value + operand.nearest_constant,
          0x1p52 * rounding_bound(size, terms(operand.form).size())};
}

Valuation::Estimate Valuation::estimate(const NormalForm::Nonlinear& term) const {
  const Estimate left = estimate(term.left);
  const Estimate right = term.op == Op::power ? left : estimate(term.right);
  Estimate result = left;
  if (term.op == Op::quotient) {
    const double least_divisor = std::abs(right.value) - 0x1p-51 * right.size;
    result.value = least_divisor > 0 ? left.value / right.value : kNaN;
    result.size = (left.size + (std::abs(result.value) + 0x1p-900) * right.size) / least_divisor +
                  std::abs(result.value);
  }
  for (unsigned count = 1; term.op != Op::quotient && count < std::max(2U, term.exponent); ++count) {
    result.size =
        (std::abs(result.value) + 0x1p-52 * result.size) * right.size + std::abs(right.value) * result.size;
    result.value *= right.value;
    result.size += std::abs(result.value) + 0x1p-800;
  }
  return std::isfinite(result.size) ? result : Estimate{kNaN};
}

void Valuation::update_nonlinear() {
  auto variable = static_cast<Index>(normal_.whole.size());
  for (const NormalForm::Nonlinear& term : normal_.nonlinear) {
    if (is_unknown(variable)) trial_[variable] = estimate(term);
    ++variable;
  }
}

Truth Valuation::meets(const Limits& limits) const {
  const auto [value, size] = estimate(limits.form);
  const double error = error_of(limits.form, size + limits.size);
  if (value - error >= limits.low && value + error <= limits.high && std::isfinite(error)) return Truth::yes;
  if (value + error < limits.low || value - error > limits.high) return Truth::no;
  const std::optional<Rational> exact_value = exact({limits.form, 1, 0});
  if (!exact_value) return Truth::open;
  const auto holds = [&](const NormalForm::Bound* bound) {
    if (bound == nullptr) return true;
    const int side = cmp(*exact_value, bound->limit);
    return side == 0 ? !bound->strict : (side < 0) == bound->upper;
  };
  return truth_of(holds(limits.lower) && holds(limits.upper));
}

std::optional<Rational> Valuation::exact(const NormalForm::Operand& operand) const {
  Rational sum = 0;
  for (const NormalForm::Term& term : normal_.forms[operand.form].terms) {
    const std::optional<Rational> value = exact(term.variable);
    if (!value) return std::nullopt;
    sum += term.coefficient * *value;
  }
  return operand.factor * sum + operand.constant;
}

std::optional<Rational> Valuation::exact(Index variable) const {
  if (variable < normal_.whole.size()) {
    if (!std::isfinite(trial_[variable].value)) return std::nullopt;
    return is_unknown(variable) ? Rational(trial_[variable].value) : row_.exact(variable).low.value;
  }
  const NormalForm::Nonlinear& term = normal_.nonlinear[variable - normal_.whole.size()];
  const std::optional<Rational> left = exact(term.left);
  const std::optional<Rational> right = exact(term.right);
  if (!left || !right || (term.op == Op::quotient && *right == 0)) return std::nullopt;
  if (term.op == Op::power) return power(Interval::point(*left), term.exponent).low.value;
  return term.op == Op::product ? Rational(*left * *right) : Rational(*left / *right);
}

Ends Valuation::enclosure(const NormalForm::Operand& operand, const std::vector<Range>& ranges) const {
  Estimate low{operand.nearest_constant, std::abs(operand.nearest_constant)};
  Estimate high = low;
  for (const Term& term : terms(operand.form)) {
    const double weight = operand.nearest_factor * term.coefficient;
    const Range& range = ranges[term.variable];
    const auto add = [&](Estimate& end, double value) {
      const Estimate part =
          is_unknown(term.variable) ? Estimate{value, std::abs(value)} : known_[term.variable];
      end = {end.value + weight * part.value, end.size + std::abs(weight) * part.size};
    };
    add(low, weight > 0 ? range.low : range.high);
    add(high, weight > 0 ? range.high : range.low);
  }
  const std::size_t count = terms(operand.form).size();
  return widened(low.value - rounding_bound(low.size, count), high.value + rounding_bound(high.size, count));
}

Ends Valuation::enclosure(Index variable, const std::vector<Range>& ranges) const {
  const NormalForm::Nonlinear& term = normal_.nonlinear[variable - normal_.whole.size()];
  const Ends left = enclosure(term.left, ranges);
  if (term.op == Op::power) {
    const auto [low, high] =
        std::minmax({raised(left.first, term.exponent), raised(left.second, term.exponent)});
    const bool through_zero = term.exponent % 2 == 0 && left.first <= 0 && left.second >= 0;
    return widened(through_zero ? 0 : low, high, term.exponent);
  }
  const Ends right = enclosure(term.right, ranges);
  if (term.op == Op::product) return multiply(left, right);
  if (right.first <= 0 && right.second >= 0) return kAnything;
  return multiply(left, widened(1 / right.second, 1 / right.first));
}

}  // namespace feasibly
