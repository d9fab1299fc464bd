#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "feasibly/decide.hpp"
#include "solver/procedure.hpp"
#include "table/coding.hpp"

namespace feasibly {

// The knowledge and some queries as the solvers take them: each name has one sort, and a category is an
// integer that numbers its values.
class Problem {
 public:
  // Throws InputError if a variable has no column and is not declared, or if the chosen solver can't take
  // the formulas.
  Problem(const Formula& knowledge, const Formula& queries, const Table& header, SolverOptions solver);

  [[nodiscard]] const std::vector<Variable>& variables() const { return variables_; }
  // The constraints and declared ranges, as the user wrote them.
  [[nodiscard]] const std::vector<Expr>& stated_knowledge() const { return stated_; }
  [[nodiscard]] const Expr& knowledge() const { return knowledge_; }
  [[nodiscard]] const std::vector<Expr>& queries() const { return queries_; }
  // The variables that the knowledge links to a query. On a row that is not contradictory, no other matters.
  [[nodiscard]] const std::vector<std::size_t>& linked_to(std::size_t query) const { return linked_[query]; }
  // Its roots are the knowledge, then each query and its negation.
  [[nodiscard]] const std::optional<NormalForm>& normal() const { return normal_; }
  [[nodiscard]] const SolverOptions& options() const { return options_; }

  // Turns a condition in the user's terms into the solvers'.
  [[nodiscard]] Expr lowered(const Expr& condition) const { return coding_.lowered(condition); }
  // That a variable has the value that a solver gave it, in the user's terms.
  [[nodiscard]] Expr stating(std::size_t variable, const Rational& value) const;

  // A complete solver for these formulas, with nothing added yet.
  [[nodiscard]] std::unique_ptr<Solver> make_solver() const;
  // The methods to try in turn, on a question that no shortcut has settled.
  [[nodiscard]] const std::vector<Method>& methods() const { return methods_; }
  // For whether the knowledge and this query can hold together, or the knowledge and its negation.
  [[nodiscard]] std::unique_ptr<Procedure> make_procedure(Method method, std::size_t query,
                                                          bool positive) const;

  // A batch's columns in the order of the variables. Throws InputError for a cell that doesn't suit.
  class Columns {
   public:
    Columns(const Problem& problem, const Table& batch);
    [[nodiscard]] Row row(std::size_t index) const { return {columns_, index}; }

   private:
    std::deque<Column> codes_;
    std::vector<const Column*> columns_;
  };

 private:
  Problem(const Formula& all, const Formula& knowledge, const Formula& queries, const Table& header,
          SolverOptions solver);

  void choose_methods();
  [[nodiscard]] std::optional<std::map<std::string, mpz_class>> integer_sizes() const;
  [[nodiscard]] bool suits(Method method) const;
  [[nodiscard]] Formula everything() const;

  SolverOptions options_;
  std::vector<Variable> variables_;
  Coding coding_;
  std::vector<Expr> stated_;
  Expr knowledge_;
  std::vector<Expr> queries_;
  std::vector<std::vector<std::size_t>> linked_;
  std::optional<NormalForm> normal_;
  std::vector<Method> methods_;
};

}  // namespace feasibly
