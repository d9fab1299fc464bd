#include "learn/exact/side_propagator.hpp"

#include <algorithm>

namespace feasibly {

SidePropagator::SidePropagator(SatSolver& sat, const Examples& rows, std::size_t inequalities,
                               const Stop& stop)
    : sat_(sat),
      rows_(rows),
      stop_(stop),
      sides_(inequalities, {.witness = std::vector<double>(rows.dimension())}),
      solver_(rows.dimension()),
      checker_(rows) {
  sat_.connect_external_propagator(this);
}

// Running out of memory leaves the solver in mid-search, where it would abort on any call but its destructor.
SidePropagator::~SidePropagator() {
  if (sat_.state() != CaDiCaL::SOLVING) sat_.disconnect_external_propagator();
}

void SidePropagator::add_row() {
  const int first_variable = sat_.new_variables(2 * sides_.size());
  const auto row = static_cast<std::uint32_t>(first_variables_.size());
  first_variables_.push_back(first_variable);
  meanings_.resize(static_cast<std::size_t>(first_variable));
  for (std::size_t j = 0; j < sides_.size(); ++j) {
    for (const bool inside : {true, false}) {
      meanings_.push_back({{row, inside}, j});
      sat_.add_observed_var(variable({row, inside}, j));
      sat_.phase(-variable({row, inside}, j));  // A row that needs no side should constrain nothing.
    }
    sat_.clause(-variable({row, true}, j), -variable({row, false}, j));
  }
}

void SidePropagator::notify_assignment(const std::vector<int>& literals) {
  has_news_ = true;
  for (const int literal : literals) {
    if (literal < 0) continue;
    const auto& [sided, inequality] = meanings_[static_cast<std::size_t>(literal)];
    Sides& sides = sides_[inequality];
    sides.rows.push_back(sided);
    for (const double x : rows_.point(sided.row)) sides.points.push_back(sided.inside ? x : -x);
    trail_.push_back(inequality);
  }
}

void SidePropagator::notify_backtrack(std::size_t level) {
  if (level >= level_starts_.size()) return;
  has_news_ = true;
  for (; trail_.size() > level_starts_[level]; trail_.pop_back()) sides_[trail_.back()].rows.pop_back();
  level_starts_.resize(level);
  for (Sides& sides : sides_) {
    sides.points.resize(sides.rows.size() * rows_.dimension());
    sides.witnessed = std::min(sides.witnessed, sides.rows.size());
  }
}

// An exception must not pass through CaDiCaL. After a stop, its answer is never used.
Separation SidePropagator::separate_exactly(std::span<const SidedRow> rows) {
  try {
    return separate(rows_, rows, stop_, &checker_);
  } catch (const Stopped&) {
    return {.halfspace = Halfspace{.weights = std::vector<double>(rows_.dimension())}};
  }
}

void SidePropagator::check_new_rows(std::size_t inequality) {
  constexpr double kClearlyRight = 1e-3;  // The solver's witnesses have a margin of 1.
  constexpr double kWideEnough = 0.5;
  Sides& sides = sides_[inequality];
  const std::size_t dimension = rows_.dimension();
  while (sides.witnessed < sides.rows.size() &&
         dot(sides.witness, {&sides.points[sides.witnessed * dimension], dimension}) > kClearlyRight) {
    ++sides.witnessed;
  }
  if (sides.witnessed == sides.rows.size()) return;

  const Work work_before = solver_.work();
  const Margin margin = solver_.solve(sides.points, kWideEnough);
  sat_.charge(solver_.work() - work_before);
  if (margin == Margin::separable) {
    sides.witness = solver_.weights();
    sides.witnessed = sides.rows.size();
    return;
  }
  lemma_.clear();
  for (const std::size_t index : solver_.conflict()) lemma_.push_back(sides.rows[index]);
  sat_.charge(40 * dimension * dimension * dimension);
  if (margin == Margin::inseparable && checker_.confirm(lemma_)) {
    add_lemma(lemma_, inequality);
    return;
  }
  sat_.charge(4000 * dimension * dimension * dimension);
  const Separation separation = separate_exactly(sides.rows);
  if (separation.halfspace) {
    sides.witness = separation.halfspace->weights;
    sides.witnessed = sides.rows.size();
  } else {
    add_lemma(separation.conflict, inequality);
  }
}

// A lemma is about the rows alone, so it holds for every inequality.
void SidePropagator::add_lemma(const std::vector<SidedRow>& lemma, std::size_t broken_inequality) {
  for (std::size_t step = 0; step < sides_.size(); ++step) {
    const std::size_t inequality = (broken_inequality + step) % sides_.size();
    for (const SidedRow sided : lemma) outbox_.push_back(-variable(sided, inequality));
    outbox_.push_back(0);
  }
}

bool SidePropagator::cb_check_found_model(const std::vector<int>& model) {
  std::vector<std::vector<SidedRow>> assigned(sides_.size());
  for (const int literal : model) {
    if (literal < 0) continue;
    const Meaning& meaning = meanings_[static_cast<std::size_t>(literal)];
    assigned[meaning.inequality].push_back(meaning.sided);
  }
  halfspaces_.clear();
  for (std::size_t j = 0; j < sides_.size(); ++j) {
    Separation separation = separate_exactly(assigned[j]);
    if (!separation.halfspace) {
      add_lemma(separation.conflict, j);
      return false;
    }
    halfspaces_.push_back(std::move(*separation.halfspace));
  }
  return true;
}

bool SidePropagator::cb_has_external_clause(bool& forgettable) {
  forgettable = true;
  if (sent_ < outbox_.size()) return true;
  outbox_.clear();
  sent_ = 0;
  if (!std::exchange(has_news_, false)) return false;
  for (std::size_t j = 0; j < sides_.size() && outbox_.empty(); ++j) check_new_rows(j);
  return !outbox_.empty();
}

int SidePropagator::cb_add_external_clause_lit() {
  return outbox_[sent_++];
}

}  // namespace feasibly
