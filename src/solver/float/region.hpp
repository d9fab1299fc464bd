#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "solver/normal_form.hpp"

namespace feasibly {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

// Two intervals of doubles around an exact one. Whatever lies outside the outer is certainly outside it,
// and whatever lies inside the inner is certainly inside. The inner may be empty.
struct Range {
  double low = -kInfinity;
  double high = kInfinity;
  double inner_low = -kInfinity;
  double inner_high = kInfinity;

  void intersect(const Range& other) {
    low = std::max(low, other.low);
    high = std::min(high, other.high);
    inner_low = std::max(inner_low, other.inner_low);
    inner_high = std::min(inner_high, other.inner_high);
  }

  void keep_whole_numbers() {
    *this = {std::ceil(low), std::floor(high), std::ceil(inner_low), std::floor(inner_high)};
  }
  [[nodiscard]] bool is_empty() const { return low > high; }
  [[nodiscard]] bool has_room() const { return inner_low <= inner_high; }
  [[nodiscard]] bool admits(double value) const { return inner_low <= value && value <= inner_high; }

  // Where to look for a value: the inner interval, or the outer if that is empty.
  [[nodiscard]] std::pair<double, double> target() const {
    return has_room() ? std::pair(inner_low, inner_high) : std::pair(low, high);
  }

  [[nodiscard]] double middle() const {
    const auto [first, last] = target();
    if (std::isinf(first)) return std::isinf(last) ? 0 : last - 1 - std::abs(last);
    return std::isinf(last) ? first + 1 + std::abs(first) : first / 2 + last / 2;
  }
};

// The tightest bounds that a conjunction puts on one form.
struct Limits {
  NormalForm::Index form = 0;
  const NormalForm::Bound* lower = nullptr;
  const NormalForm::Bound* upper = nullptr;
  double low = -kInfinity;
  double high = kInfinity;
  double size = 0;  // Of the finite ones.
};

// What is left of some constraints once a row's known values are put in.
struct Region {
  // A constraint on several unknowns. The range is for their part of the form alone.
  struct Coupling {
    const Limits* limits = nullptr;
    Range range;
  };

  std::vector<Range> ranges;  // By variable.
  std::vector<Coupling> couplings;
  std::vector<NormalForm::Index> choices;  // Disjunctions not yet split.
  std::vector<const Limits*> chosen;       // On unknowns, from the options taken so far.
  bool doubtful = false;                   // Some constraint was left out, so no point is a witness.
};

// A bound on the rounding error of a sum of `terms` products, or of one product, whose sizes add up to
// `size`. It allows for the factors' own rounding, and is doubled to cover a step or two more.
inline double rounding_bound(double size, std::size_t terms = 1) {
  return size * static_cast<double>(terms + 6) * 0x1p-51 + 0x1p-900;
}

}  // namespace feasibly
