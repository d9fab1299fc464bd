#include <algorithm>

#include "solver/exact_system.hpp"
#include "table/interval.hpp"

namespace feasibly {
namespace {

Rational value_within(const Span& span, const Rational& share) {
  const auto& [low, high] = span;
  if (low.infinity == 0 && high.infinity == 0) return low.value + share * (high.value - low.value);
  if (low.infinity == 0) return low.value + share / (1 - share) * (1 + abs(low.value));
  if (high.infinity == 0) return high.value - (1 - share) / share * (1 + abs(high.value));
  return 8 * share - 3;
}

class Lineariser {
 public:
  Lineariser(const NormalForm& normal, const Rational& share, ExactSystem& system)
      : normal_(normal), share_(share), system_(system) {}

  Linearised run() {
    for (std::size_t i = 0; i < normal_.nonlinear.size(); ++i) {
      if (!define(static_cast<NormalForm::Index>(normal_.whole.size() + i), normal_.nonlinear[i]))
        return Linearised::failed;
    }
    return has_guessed_ ? Linearised::narrowed : Linearised::exactly;
  }

 private:
  [[nodiscard]] auto unknowns_in(const NormalForm::Operand& operand) const {
    return std::ranges::count_if(normal_.forms[operand.form].terms, [&](const NormalForm::Term& term) {
      return system_.variables[term.variable].has_room();
    });
  }

  Rational pinned(const NormalForm::Operand& operand) {
    Rational sum;
    for (const NormalForm::Term& term : normal_.forms[operand.form].terms) {
      Span& span = system_.variables[term.variable];
      has_guessed_ |= span.has_room();
      if (span.has_room()) span.pin(value_within(span, share_));
      sum += term.coefficient * span.low.value;
    }
    return operand.factor * sum + operand.constant;
  }

  // Returns false if it would divide by zero.
  bool define(NormalForm::Index variable, const NormalForm::Nonlinear& term) {
    if (term.op == Op::power) {
      equate(variable, {0, 0, 1}, *power(Interval::point(pinned(term.left)), term.exponent).low.value);
      return true;
    }
    const bool pins_left = term.op == Op::product && unknowns_in(term.left) < unknowns_in(term.right);
    const Rational factor = pinned(pins_left ? term.left : term.right);
    if (term.op == Op::quotient && factor == 0) return false;
    equate(variable, pins_left ? term.right : term.left, term.op == Op::product ? factor : 1 / factor);
    return true;
  }

  void equate(NormalForm::Index variable, const NormalForm::Operand& operand, const Rational& factor) {
    Span& own = system_.variables[variable];
    if (unknowns_in(operand) == 0) {  // Then terms that use this one are linear too.
      const Nudged value{factor * pinned(operand)};
      if (!(value < own.low) && !(own.high < value)) own.pin(value.value);
    }
    ExactSystem::Sum& sum = system_.definitions.emplace_back(ExactSystem::Sum{{{variable, 1}}});
    for (const NormalForm::Term& term : normal_.forms[operand.form].terms)
      sum.terms.push_back({term.variable, -factor * operand.factor * term.coefficient});
    sum.span.pin(factor * operand.constant);
  }

  const NormalForm& normal_;
  const Rational& share_;
  ExactSystem& system_;
  bool has_guessed_ = false;
};

}  // namespace

Linearised linearise(const NormalForm& normal, const Rational& share, ExactSystem& system) {
  return Lineariser(normal, share, system).run();
}

}  // namespace feasibly
