#include "learn/exact/sat_solver.hpp"

#include <algorithm>
#include <stdexcept>

namespace feasibly {

SatSolver::SatSolver(const Stop& stop) : stop_(stop) {
  set("quiet", 1);
  set("phase", 0);
  set("stabilizeonly", 1);
  // These don't pay on formulas this small, and local search knows nothing of a propagator's lemmas.
  for (const char* technique : {"factor", "inprocessing", "lucky", "walk"}) set(technique, 0);
  // After compacting, CaDiCaL 3.0 can tell a propagator that a variable is true when it is not.
  if (!set("compact", 0)) throw std::logic_error("this CaDiCaL can't turn compacting off");
  connect_terminator(this);
}

int SatSolver::new_variables(std::size_t count) {
  const int first = variables_ + 1;
  variables_ += static_cast<int>(count);
  resize(variables_);
  charge(700 * count);
  return first;
}

Answer SatSolver::solve_within(Work limit) {
  limit_ = limit;
  const int status = solve();
  charge(10'000 + 60 * static_cast<Work>(variables_));
  if (stop_.requested() || status == CaDiCaL::UNKNOWN) return Answer::unknown;
  return status == CaDiCaL::SATISFIABLE ? Answer::satisfiable : Answer::unsatisfiable;
}

Work SatSolver::work() const {
  const auto count = [&](const char* name) { return static_cast<Work>(get_statistic_value(name)); };
  return charged_ + 20 * count("ticks") + 5000 * count("conflicts");
}

// The sequential counter of Sinz (2005).
void Exceptions::add_row() {
  if (allowed_ == 0) return;
  const int excepted = variables_.emplace_back(sat_.new_variables(1));
  if (at_least_.size() == allowed_) sat_.clause(-excepted, -at_least_.back());
  std::vector<int> counts;
  for (std::size_t i = 0; i < std::min(allowed_, at_least_.size() + 1); ++i) {
    counts.push_back(sat_.new_variables(1));
    if (i < at_least_.size()) sat_.clause(-at_least_[i], counts[i]);
    if (i == 0) sat_.clause(-excepted, counts[i]);
    if (i > 0) sat_.clause(-excepted, -at_least_[i - 1], counts[i]);
  }
  at_least_ = std::move(counts);
}

std::vector<int> Exceptions::unless(std::size_t row, std::vector<int> clause) const {
  if (allowed_ > 0) clause.push_back(variables_[row]);
  return clause;
}

std::vector<int> OrderedPicks::add_item(std::vector<int> excuses) {
  std::vector<int> picks;
  std::vector<int> used;
  for (std::size_t slot = 0; slot < std::min(slots_, used_.size() + 1); ++slot) {
    const int pick = picks.emplace_back(sat_.new_variables(1));
    if (slot > 0) sat_.clause(-pick, used_[slot - 1]);
    used.push_back(slot < used_.size() ? sat_.new_variables(1) : pick);
    if (slot < used_.size()) sat_.clause(-used[slot], used_[slot], pick);
  }
  excuses.insert(excuses.end(), picks.begin(), picks.end());
  sat_.clause(excuses);
  used_ = std::move(used);
  return picks;
}

}  // namespace feasibly
