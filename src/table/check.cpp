#include "feasibly/check.hpp"

#include <algorithm>
#include <array>

#include "logic/operators.hpp"

namespace feasibly {

Score Score::of(const std::vector<Truth>& outcomes, const std::vector<Truth>& labels) {
  std::array<std::array<std::size_t, 3>, 3> counts{};  // By label and outcome.
  for (std::size_t row = 0; row < labels.size(); ++row)
    ++counts[static_cast<std::size_t>(labels[row])][static_cast<std::size_t>(outcomes[row])];
  const auto& [negative, unlabelled, positive] = counts;
  return {positive[0] + positive[1] + positive[2], negative[0] + negative[1] + negative[2], negative[2],
          positive[0], negative[1] + positive[1]};
}

void Score::add(const Score& other) {
  *this = {positives + other.positives, negatives + other.negatives, false_accepts + other.false_accepts,
           false_rejects + other.false_rejects, open + other.open};
}

std::vector<Truth> within_domain(const Formula& knowledge, const Table& table, const Context& context) {
  std::vector<Expr> parts;
  for (const Variable& range : knowledge.variables) {
    const Column* column = table.find(range.name);
    if (column != nullptr && column->summary().words == 0)
      add_range(range, Expr::variable(range.name, Sort::real), parts);
  }
  const auto has_column = [&](const Variable& variable) { return table.find(variable.name) != nullptr; };
  for (const Expr& constraint : knowledge.constraints) {
    if (std::ranges::all_of(Formula::of(constraint).variables, has_column)) parts.push_back(constraint);
  }
  return evaluate(Expr::make(Op::conjunction, std::move(parts)), table, context);
}

CheckResult check(const Formula& formula, const Table& table, const CheckOptions& options,
                  const Context& context) {
  CheckResult result;
  result.outcomes.assign(table.rows(), Truth::yes);
  result.first_broken.resize(table.rows());
  for (const Expr& constraint : formula.constraints) {
    const std::vector<Truth> truths = evaluate(constraint, table, context);
    for (std::size_t row = 0; row < truths.size(); ++row) {
      if (result.outcomes[row] != Truth::no) {
        result.first_broken[row] = static_cast<std::uint32_t>(result.broken_by.size());
      }
      result.outcomes[row] = std::min(result.outcomes[row], truths[row]);
    }
    result.broken_by.push_back(count_of(truths, Truth::no));
  }
  result.satisfied = count_of(result.outcomes, Truth::yes);
  result.violated = count_of(result.outcomes, Truth::no);
  result.open = count_of(result.outcomes, Truth::open);

  std::vector<Variable> trained;
  trained.reserve(options.training_ranges.size());
  for (const ColumnRange& range : options.training_ranges) {
    trained.push_back({.name = range.column, .lower = range.least, .upper = range.greatest});
  }
  result.outside_training_range = count_of(within_domain({.variables = trained}, table, context), Truth::no);
  Formula domain = options.knowledge;
  domain.conjoin({.variables = formula.variables});
  const std::vector<Truth>& inside = result.in_domain = within_domain(domain, table, context);
  result.outside_domain = count_of(inside, Truth::no);
  if (!options.label) return result;
  result.labels = evaluate(*options.label, table, context);
  result.unlabelled = count_of(result.labels, Truth::open);
  for (std::size_t row = 0; row < inside.size(); ++row) {
    if (inside[row] == Truth::no) result.labels[row] = Truth::open;
  }
  result.score = Score::of(result.outcomes, result.labels);
  return result;
}

}  // namespace feasibly
