#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "solver/float/relaxation.hpp"

namespace feasibly {

// Settles most rows in about a microsecond. It searches for a completion in doubles, splitting on
// disjunctions, integers and nonlinear terms. `satisfiable` rests on a point that is checked exactly,
// `unsatisfiable` on bounds that allow for all rounding, and anything else is `unknown`.
class FloatSearch {
 public:
  using Index = NormalForm::Index;

  // Whether the error bounds hold for these coefficients.
  static bool can_take(const NormalForm& normal);

  FloatSearch(const NormalForm& normal, Index knowledge);

  // Moves to a row, and says whether it has a completion that satisfies the knowledge.
  Answer start_row(const Row& row);
  // The same with one more condition, unless start_row() said `unsatisfiable`.
  Answer with(Index node);

 private:
  struct Conjunction {
    std::vector<Limits> limits;
    std::vector<Index> choices;
  };

  const Conjunction& conjunction(Index node);
  // Return false if the region is certainly empty now.
  bool assume(Index node, Region& region);
  bool assume(const Limits& limits, Region& region);
  bool assume_on_unknowns(const Limits& limits, Region& region, Valuation::Estimate known,
                          std::size_t unknowns, Valuation::Term last);
  bool enclose_nonlinear(const Region& region);

  // What the known values, the ranges and the options taken say of an option, without a search.
  Truth glance_at(Index option, const Region& region);
  [[nodiscard]] Truth glance_at(const Limits& limits, const Region& region) const;
  bool take(Index option, Region& region);
  bool propagate(Region& region);

  Region& child_of(std::size_t depth);
  Answer search(std::size_t depth);
  Answer try_each(std::size_t depth, std::size_t choice);
  Answer split(std::size_t depth);
  Answer try_halves(std::size_t depth, Index variable, double below, double above, bool lower_first);
  void adopt_values(const Region& region);
  [[nodiscard]] bool is_witness(const Region& region) const;
  [[nodiscard]] bool has_room(const Region& region) const;
  bool holds(Index node);

  const NormalForm& normal_;
  Index knowledge_;
  std::vector<std::optional<Conjunction>> conjunctions_;  // By node, made on first use.
  Valuation valuation_;
  Relaxation relaxation_;
  std::deque<Region> regions_;  // By depth. The first is the row with the knowledge.
  std::vector<Range> ranges_;   // The current region's, with those that follow for nonlinear terms.
  std::vector<double> values_;  // The relaxation's point.
  bool has_witness_ = false;    // The valuation satisfies the knowledge.
  std::size_t steps_ = 0;
};

}  // namespace feasibly
