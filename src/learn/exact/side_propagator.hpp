#pragma once

#include <cstddef>
#include <vector>

#include "feasibly/context.hpp"
#include "learn/exact/sat_solver.hpp"
#include "learn/lemma_checker.hpp"
#include "learn/margin_solver.hpp"
#include "learn/separation.hpp"

namespace feasibly {

// Tells CaDiCaL when the rows that it has put on the two sides of an inequality can't be separated.
//
// Each inequality keeps a witness in doubles, and is looked at only when a new row breaks it. A wrong
// witness can only delay a lemma until the exact check of a full model. Every lemma is confirmed exactly,
// so `unsatisfiable` is a proof.
class SidePropagator final : public CaDiCaL::ExternalPropagator {
 public:
  SidePropagator(SatSolver& sat, const Examples& rows, std::size_t inequalities, const Stop& stop);
  SidePropagator(const SidePropagator&) = delete;
  SidePropagator& operator=(const SidePropagator&) = delete;
  ~SidePropagator() override;

  // Gives the next row its variables, two for each inequality.
  void add_row();
  // True if the row must lie on that side. With neither side's variable true, it may lie anywhere.
  [[nodiscard]] int variable(SidedRow sided, std::size_t inequality) const {
    return first_variables_[sided.row] + 2 * static_cast<int>(inequality) + (sided.inside ? 0 : 1);
  }
  // For the last model that was accepted.
  [[nodiscard]] const std::vector<Halfspace>& halfspaces() const { return halfspaces_; }

  void notify_assignment(const std::vector<int>& literals) override;
  void notify_new_decision_level() override { level_starts_.push_back(trail_.size()); }
  void notify_backtrack(std::size_t level) override;
  bool cb_check_found_model(const std::vector<int>& model) override;
  bool cb_has_external_clause(bool& forgettable) override;
  int cb_add_external_clause_lit() override;

 private:
  struct Meaning {
    SidedRow sided;
    std::size_t inequality = 0;
  };

  struct Sides {
    std::vector<SidedRow> rows;
    std::vector<double> points;  // Signed, one for each of the rows.
    std::size_t witnessed = 0;   // The witness is right about this many of the first rows.
    std::vector<double> witness;
  };

  void check_new_rows(std::size_t inequality);
  [[nodiscard]] Separation separate_exactly(std::span<const SidedRow> rows);
  void add_lemma(const std::vector<SidedRow>& lemma, std::size_t broken_inequality);

  SatSolver& sat_;
  const Examples& rows_;
  const Stop& stop_;
  std::vector<int> first_variables_;
  std::vector<Meaning> meanings_;  // By variable.
  std::vector<Sides> sides_;
  std::vector<std::size_t> trail_;  // The inequality of each assigned row.
  std::vector<std::size_t> level_starts_;
  bool has_news_ = false;  // Without it, a lemma that changed nothing would be sent for ever.

  MarginSolver<double> solver_;
  LemmaChecker checker_;
  std::vector<SidedRow> lemma_;
  std::vector<int> outbox_;  // Clauses for CaDiCaL, each ended by 0.
  std::size_t sent_ = 0;
  std::vector<Halfspace> halfspaces_;
};

}  // namespace feasibly
