#pragma once

#include "learn/feature_table.hpp"

namespace feasibly {

struct Bounded {
  Expr condition;
  std::vector<Expr> bounds;  // On single columns.

  [[nodiscard]] Expr whole() const;
};

// Shrinks a formula to where an optimiser may safely go: within the range of the rows, clear of each
// boundary by a margin, and without any negative row.
Bounded made_cautious(const Hypothesis& hypothesis, const FeatureTable& features,
                      const std::vector<Truth>& labels, const Context& context);

}  // namespace feasibly
