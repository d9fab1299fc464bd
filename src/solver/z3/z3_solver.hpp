#pragma once

#include <z3++.h>

#include <vector>

#include "solver/solver.hpp"
#include "solver/z3/interrupter.hpp"

namespace feasibly {

// What the solvers on Z3 share. They differ in how they translate a term, and in their tactic.
class Z3Solver : public Solver {
 public:
  void add(const Expr& condition) override;
  void push() override { solver_.push(); }
  void pop() override { solver_.pop(); }
  Answer check(const Stop& stop) override;
  Rational value_of(const Expr& variable) override;

 protected:
  Z3Solver(z3::solver (*make_solver)(z3::context&), std::uint64_t work_limit);

  // A term is its numerator over a positive constant, which lets bit vectors hold fractions.
  struct Translated {
    z3::expr value;
    mpz_class denominator = 1;
  };

  // For a term or a comparison.
  virtual Translated translate_arithmetic(const Expr& expr, std::vector<Translated> operands) = 0;
  z3::context& context() { return context_; }
  static z3::expr compare(Op op, const z3::expr& left, const z3::expr& right);

 private:
  bool model_holds();
  z3::expr translate(const Expr& expr);
  z3::expr translate_logic(const Expr& expr, const std::vector<Translated>& operands);

  z3::context context_;
  z3::solver solver_;
  Interrupter interrupter_{context_};
  bool trusts_models_ = true;  // While all is linear.
};

}  // namespace feasibly
