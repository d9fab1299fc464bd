#pragma once

#include <map>
#include <vector>

#include "solver/normal_form.hpp"

namespace feasibly {

// value + nudge × ε, for an ε too small to matter otherwise. A strict bound is nudged inward.
struct Nudged {
  Rational value;
  Rational nudge;
  int infinity = 0;  // Only bounds are ever infinite, and those are only compared.

  bool operator<(const Nudged& other) const {
    if (infinity != 0 || other.infinity != 0) return infinity < other.infinity;
    return value < other.value || (value == other.value && nudge < other.nudge);
  }
  Nudged operator-(const Nudged& other) const { return {value - other.value, nudge - other.nudge, infinity}; }
  Nudged operator*(const Rational& factor) const { return {value * factor, nudge * factor}; }
  void operator+=(const Nudged& other) {
    value += other.value;
    nudge += other.nudge;
  }
};

struct Span {
  Nudged low{.infinity = -1};
  Nudged high{.infinity = 1};

  void tighten(bool upper, bool strict, const Rational& limit) {
    const Nudged end{limit, strict ? (upper ? -1 : 1) : 0};
    if (upper && end < high) high = end;
    if (!upper && low < end) low = end;
  }
  void pin(const Rational& value) { low = high = {value}; }
  [[nodiscard]] bool is_empty() const { return high < low; }
  [[nodiscard]] bool has_room() const { return low < high; }
};

// Exact bounds on the variables of a normal form, and on sums of them.
struct ExactSystem {
  struct Sum {
    std::vector<NormalForm::Term> terms;
    Span span;
  };

  std::vector<Span> variables;
  std::map<NormalForm::Index, Span> forms;  // Those with several terms.
  std::vector<Sum> definitions;             // Of the nonlinear terms that a row makes linear.
};

enum class Linearised : std::uint8_t {
  exactly,   // The system has just the solutions that it had.
  narrowed,  // It has some of them, and perhaps none.
  failed
};

// Defines each nonlinear term by a linear equation. That is exact where a factor or the divisor has one
// value. Elsewhere it first gives them one, at this share of each variable's span.
Linearised linearise(const NormalForm& normal, const Rational& share, ExactSystem& system);

}  // namespace feasibly
