#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "feasibly/table.hpp"
#include "solver/normal_form.hpp"
#include "solver/solver.hpp"
#include "table/interval.hpp"

namespace feasibly {

// What one row says of each variable. A Boolean is 0 or 1.
struct Row {
  std::span<const Column* const> columns;  // Null for a variable that no column holds.
  std::size_t index = 0;

  [[nodiscard]] Interval exact(std::size_t variable) const {
    return columns[variable] == nullptr ? Interval() : Interval::of(columns[variable]->cell(index));
  }
};

// Says whether one condition can hold on some completion of a row. Each is sound, and may say `unknown`.
class Procedure {
 public:
  Procedure() = default;
  Procedure(const Procedure&) = delete;
  Procedure& operator=(const Procedure&) = delete;
  virtual ~Procedure() = default;

  virtual Answer check(const Row& row, const Stop& stop) = 0;
};

// The conjunction of some nodes. The normal form must outlive a procedure that is made for it.
struct Goal {
  const NormalForm& normal;
  std::vector<NormalForm::Index> nodes;
};

// Both are complete where they apply, unless splitting disjunctions takes more than `most_cases`.
// Bellman-Ford, for bounds on x and on x - y, over integers or over reals.
bool is_difference_logic(const NormalForm& normal);
std::unique_ptr<Procedure> make_difference_procedure(const Goal& goal, std::size_t most_cases);
// Simplex, for linear constraints in which an integer only ever stands alone. With nonlinear terms, it
// still settles the rows that make them linear, and finds completions of many others.
bool suits_simplex(const NormalForm& normal);
std::unique_ptr<Procedure> make_simplex_procedure(const Goal& goal, std::size_t most_cases);

// Gröbner bases. It never says `satisfiable`.
bool has_polynomial_equations(const NormalForm& normal);
std::unique_ptr<Procedure> make_groebner_procedure(const Goal& goal);

// Any SMT solver. The variables must outlive the procedure.
std::unique_ptr<Procedure> make_smt_procedure(std::unique_ptr<Solver> solver,
                                              const std::vector<Variable>& variables, const Expr& condition);

// That the variable lies in the interval.
Expr condition_for(const Variable& variable, const Interval& interval);
// That the variables are as the row says.
Expr condition_for(const std::vector<Variable>& variables, const Row& row);

}  // namespace feasibly
