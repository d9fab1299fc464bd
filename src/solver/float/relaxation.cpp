#include "solver/float/relaxation.hpp"

namespace feasibly {
namespace {

using Index = NormalForm::Index;

// The sum of weights times intervals, with its own rounding.
class IntervalSum {
 public:
  void add(double weight, double low, double high) {
    if (weight == 0) return;
    const double least = weight * (weight > 0 ? low : high);
    const double most = weight * (weight > 0 ? high : low);
    low_ = {low_.value + least, low_.size + std::abs(least)};
    high_ = {high_.value + most, high_.size + std::abs(most)};
    ++terms_;
  }

  // NaN after an overflow, which no comparison takes for a proof.
  [[nodiscard]] double low() const { return low_.value - rounding_bound(low_.size, terms_); }
  [[nodiscard]] double high() const { return high_.value + rounding_bound(high_.size, terms_); }

 private:
  Valuation::Estimate low_;
  Valuation::Estimate high_;
  std::size_t terms_ = 0;
};

}  // namespace

std::pair<double, double> Relaxation::reach(Index form, const std::vector<Range>& ranges,
                                            Index left_out) const {
  IntervalSum sum;
  for (const auto& [coefficient, variable] : valuation_.terms(form)) {
    if (valuation_.is_unknown(variable) && variable != left_out)
      sum.add(coefficient, ranges[variable].low, ranges[variable].high);
  }
  return {sum.low(), sum.high()};
}

Answer Relaxation::solve(const std::vector<Region::Coupling>& couplings, std::vector<Range>& ranges,
                         std::vector<double>& values) {
  const std::vector<Index>& unknowns = valuation_.unknowns();
  column_of_.resize(ranges.size());
  simplex_.reset(couplings.size(), unknowns.size());
  for (std::size_t column = 0; column < unknowns.size(); ++column) {
    const auto [low, high] = ranges[unknowns[column]].target();
    simplex_.variable(column) = {low, high, values[unknowns[column]]};
    column_of_[unknowns[column]] = column;
  }
  for (std::size_t row = 0; row < couplings.size(); ++row) {
    const auto [low, high] = couplings[row].range.target();
    simplex_.variable(unknowns.size() + row) = {low, high, 0};
    for (const auto& [coefficient, variable] : valuation_.terms(couplings[row].limits->form)) {
      if (valuation_.is_unknown(variable)) simplex_.at(row, column_of_[variable]) = coefficient;
    }
  }
  const Answer answer = simplex_.solve(20 * (couplings.size() + unknowns.size()) + 1);
  if (answer == Answer::unsatisfiable && !blame_is_certain(couplings, ranges)) {
    if (!bound_the_unbounded(couplings, ranges)) return Answer::unknown;
    const bool is_proved =
        std::ranges::any_of(ranges, &Range::is_empty) || blame_is_certain(couplings, ranges);
    return is_proved ? answer : Answer::unknown;
  }
  for (std::size_t column = 0; column < unknowns.size(); ++column)
    values[unknowns[column]] = simplex_.variable(column).value;
  return answer;
}

// The weighted sum of the rows, less their values, is zero whatever the weights. So it is a proof if it
// can't be zero within the bounds (Neumaier and Shcherbina, 2004).
bool Relaxation::blame_is_certain(const std::vector<Region::Coupling>& couplings,
                                  const std::vector<Range>& ranges) {
  combination_.assign(valuation_.unknowns().size(), {});
  IntervalSum total;
  simplex_.for_each_blamed_row([&](std::size_t row, double weight) {
    total.add(-weight, couplings[row].range.low, couplings[row].range.high);
    for (const auto& [coefficient, variable] : valuation_.terms(couplings[row].limits->form)) {
      if (!valuation_.is_unknown(variable)) continue;
      Valuation::Estimate& sum = combination_[column_of_[variable]];
      sum = {sum.value + weight * coefficient, sum.size + std::abs(weight * coefficient)};
    }
  });
  for (std::size_t column = 0; column < combination_.size(); ++column) {
    const auto [weight, size] = combination_[column];
    if (size == 0) continue;
    const Range& range = ranges[valuation_.unknowns()[column]];
    const double doubt = rounding_bound(size, couplings.size());
    // A weight of certain sign needs only one end of the range to be finite.
    const double sure = std::abs(weight) > 2 * doubt ? weight : 0;
    const double reach = sure == 0 ? 3 * doubt : doubt;
    const auto extreme = [&](double a, double b, double sign) {
      return sign * std::max({sign * (sure - reach) * a, sign * (sure + reach) * a, sign * (sure - reach) * b,
                              sign * (sure + reach) * b});
    };
    total.add(1, extreme(range.low, range.high, -1), extreme(range.low, range.high, 1));
  }
  return total.low() > 0 || total.high() < 0;
}

// A weight that should cancel to zero leaves a trace, which needs a finite range to be harmless.
bool Relaxation::bound_the_unbounded(const std::vector<Region::Coupling>& couplings,
                                     std::vector<Range>& ranges) const {
  bool bounded_any = false;
  for (bool changed = true; std::exchange(changed, false);) {
    for (const auto& [limits, row_range] : couplings) {
      for (const auto& [coefficient, variable] : valuation_.terms(limits->form)) {
        Range& range = ranges[variable];
        if (!valuation_.is_unknown(variable) || std::isfinite(range.high - range.low)) continue;
        const auto [least, most] = reach(limits->form, ranges, variable);
        IntervalSum implied;
        implied.add(1 / coefficient, row_range.low, row_range.high);
        implied.add(-1 / coefficient, least, most);
        for (const auto& [end, value] :
             {std::pair(&range.low, implied.low()), std::pair(&range.high, implied.high())}) {
          if (std::isfinite(*end) || !std::isfinite(value)) continue;
          *end = value;
          bounded_any = changed = true;
        }
      }
    }
  }
  return bounded_any;
}

}  // namespace feasibly
