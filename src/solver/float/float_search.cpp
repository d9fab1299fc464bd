#include "solver/float/float_search.hpp"

#include <map>

namespace feasibly {
namespace {

constexpr std::size_t kMostSteps = 400;
constexpr std::size_t kMostStepsWithoutRoom = 12;
constexpr std::size_t kMostDepth = 200;
constexpr double kLargeKnowledge = 200;  // In nodes. With fewer, propagating costs more than it saves.
// Points are sought this far inside the bounds, relative to the numbers involved: well above rounding.
constexpr double kMargin = 1e-10;

bool is_tighter(const NormalForm::Bound& bound, const NormalForm::Bound* than) {
  if (than == nullptr) return true;
  return bound.limit == than->limit ? bound.strict : (bound.limit < than->limit) == bound.upper;
}

// Doubles can't show that `x > 1` and `x <= 1` exclude each other.
bool lies_above(const Limits& first, const Limits& second) {
  if (first.lower == nullptr || second.upper == nullptr || first.low < second.high) return false;
  const int order = cmp(first.lower->limit, second.upper->limit);
  return order > 0 || (order == 0 && (first.lower->strict || second.upper->strict));
}

}  // namespace

bool FloatSearch::can_take(const NormalForm& normal) {
  const auto is_ordinary = [](double x) { return std::abs(x) > 1e-60 && std::abs(x) < 1e60; };
  const auto has_ordinary_terms = [&](const NormalForm::Form& form) {
    return std::ranges::all_of(form.terms, is_ordinary, &NormalForm::Term::nearest);
  };
  const auto has_ordinary_factors = [&](const NormalForm::Nonlinear& term) {
    return is_ordinary(term.left.nearest_factor) &&
           (term.op == Op::power || is_ordinary(term.right.nearest_factor));
  };
  return std::ranges::all_of(normal.forms, has_ordinary_terms) &&
         std::ranges::all_of(normal.nonlinear, has_ordinary_factors);
}

FloatSearch::FloatSearch(const NormalForm& normal, Index knowledge)
    : normal_(normal),
      knowledge_(knowledge),
      conjunctions_(normal.nodes.size()),
      valuation_(normal),
      relaxation_(valuation_),
      regions_(1),
      values_(normal.whole.size() + normal.nonlinear.size()) {}

const FloatSearch::Conjunction& FloatSearch::conjunction(Index node) {
  std::optional<Conjunction>& made = conjunctions_[node];
  if (made) return *made;
  NormalForm::Demands demands;
  normal_.collect(node, demands);
  std::map<Index, Limits> by_form;
  for (const Index bound_node : demands.bounds) {
    const NormalForm::Bound& bound = normal_.nodes[bound_node].bound;
    Limits& limits = by_form[bound.form];
    limits.form = bound.form;
    const NormalForm::Bound*& kept = bound.upper ? limits.upper : limits.lower;
    if (!is_tighter(bound, kept)) continue;
    kept = &bound;
    (bound.upper ? limits.high : limits.low) = bound.limit.get_d();
    limits.size = std::max(limits.size, std::abs(bound.limit.get_d()));
  }
  made = {.choices = std::move(demands.choices)};
  for (const auto& [form, limits] : by_form) made->limits.push_back(limits);
  return *made;
}

bool FloatSearch::assume(Index node, Region& region) {
  const Conjunction& demanded = conjunction(node);
  region.choices.insert(region.choices.end(), demanded.choices.begin(), demanded.choices.end());
  return std::ranges::all_of(demanded.limits, [&](const Limits& limits) { return assume(limits, region); });
}

inline bool FloatSearch::assume(const Limits& limits, Region& region) {
  Valuation::Estimate known{0, limits.size};
  std::size_t unknowns = 0;
  const Valuation::Term* last = nullptr;
  for (const Valuation::Term& term : valuation_.terms(limits.form)) {
    known.value += term.coefficient * valuation_.known(term.variable).value;
    known.size += std::abs(term.coefficient) * valuation_.known(term.variable).size;
    unknowns += valuation_.is_unknown(term.variable) ? 1U : 0U;
    last = valuation_.is_unknown(term.variable) ? &term : last;
  }
  if (last != nullptr) return assume_on_unknowns(limits, region, known, unknowns, *last);
  const double margin = kMargin * known.size + 0x1p-900;
  if (known.value - margin > limits.low && known.value + margin < limits.high) return true;
  const Truth truth = valuation_.meets(limits);
  region.doubtful |= truth == Truth::open;
  return truth != Truth::no;
}

inline bool FloatSearch::assume_on_unknowns(const Limits& limits, Region& region, Valuation::Estimate known,
                                            std::size_t unknowns, Valuation::Term last) {
  if (!(known.size < 1e200)) {
    region.doubtful = true;
    return true;
  }
  const double error = valuation_.error_of(limits.form, known.size);
  const double scale = known.size + 0.01 * valuation_.scale();
  const double margin = error == 0 ? 0 : 2 * error + kMargin * (scale > 0 ? scale : 1);
  const double low = limits.low - known.value;
  const double high = limits.high - known.value;
  const Range range{low - error, high + error, low + margin, high - margin};
  if (unknowns > 1) {
    region.couplings.push_back({&limits, range});
    return !range.is_empty();
  }
  const double c = last.coefficient;
  Range& own = region.ranges[last.variable];
  own.intersect(c > 0 ? Range{range.low / c, range.high / c, range.inner_low / c, range.inner_high / c}
                      : Range{range.high / c, range.low / c, range.inner_high / c, range.inner_low / c});
  if (last.variable < normal_.whole.size() && normal_.whole[last.variable]) own.keep_whole_numbers();
  return !own.is_empty();
}

Truth FloatSearch::glance_at(const Limits& limits, const Region& region) const {
  Valuation::Estimate known{0, limits.size};
  bool has_unknowns = false;
  for (const Valuation::Term& term : valuation_.terms(limits.form)) {
    known.value += term.coefficient * valuation_.known(term.variable).value;
    known.size += std::abs(term.coefficient) * valuation_.known(term.variable).size;
    has_unknowns |= valuation_.is_unknown(term.variable);
  }
  const auto [least, most] =
      has_unknowns ? relaxation_.reach(limits.form, region.ranges) : std::pair(0.0, 0.0);
  const double margin = kMargin * known.size + 0x1p-900;
  if (least > limits.high - known.value + margin || most < limits.low - known.value - margin)
    return Truth::no;
  if (least > limits.low - known.value + margin && most < limits.high - known.value - margin)
    return Truth::yes;
  if (!has_unknowns) return valuation_.meets(limits);
  const auto excludes = [&](const Limits* other) {
    return other->form == limits.form && (lies_above(limits, *other) || lies_above(*other, limits));
  };
  return std::ranges::any_of(region.chosen, excludes) ? Truth::no : Truth::open;
}

Truth FloatSearch::glance_at(Index option, const Region& region) {
  const Conjunction& demanded = conjunction(option);
  Truth truth = demanded.choices.empty() ? Truth::yes : Truth::open;
  for (std::size_t i = 0; i < demanded.limits.size() && truth != Truth::no; ++i)
    truth = std::min(truth, glance_at(demanded.limits[i], region));
  return truth;
}

bool FloatSearch::take(Index option, Region& region) {
  for (const Limits& limits : conjunction(option).limits) region.chosen.push_back(&limits);
  return assume(option, region);
}

// Drops the disjunctions that hold already, and takes an option that is the last of its own.
bool FloatSearch::propagate(Region& region) {
  for (bool changed = true; std::exchange(changed, false);) {
    for (std::size_t i = region.choices.size(); i-- > 0;) {
      Truth best = Truth::no;
      std::size_t left = 0;
      Index last = 0;
      for (const Index option : normal_.nodes[region.choices[i]].children) {
        const Truth truth = glance_at(option, region);
        best = std::max(best, truth);
        if (truth != Truth::no) last = option;
        if (truth == Truth::yes || (truth == Truth::open && ++left > 1)) break;
      }
      if (best == Truth::open && left > 1) continue;
      region.choices.erase(region.choices.begin() + static_cast<std::ptrdiff_t>(i));
      if (best == Truth::no || (best == Truth::open && !take(last, region))) return false;
      changed |= best == Truth::open;
    }
  }
  return true;
}

Answer FloatSearch::start_row(const Row& row) {
  Region& region = regions_.front();
  region.couplings.clear();
  region.choices.clear();
  region.chosen.clear();
  region.doubtful = false;
  valuation_.load(row, region.ranges);
  has_witness_ = false;
  if (!assume(knowledge_, region)) return Answer::unsatisfiable;
  for (const Index variable : valuation_.unknowns()) values_[variable] = region.ranges[variable].middle();
  steps_ = 0;
  const Answer answer = search(0);
  has_witness_ = answer == Answer::satisfiable;
  return answer;
}

Answer FloatSearch::with(Index node) {
  if (has_witness_ && holds(node)) return Answer::satisfiable;
  Region& region = child_of(0);
  const std::size_t inherited = region.couplings.size();
  if (!region.chosen.empty() && glance_at(node, region) == Truth::no) return Answer::unsatisfiable;
  if (!(region.choices.empty() ? assume(node, region) : take(node, region))) return Answer::unsatisfiable;
  // Most queries are settled by the unknowns' own ranges.
  for (std::size_t i = inherited; i < region.couplings.size(); ++i) {
    const auto& [limits, range] = region.couplings[i];
    const auto [least, most] = relaxation_.reach(limits->form, region.ranges);
    if (least > range.high || most < range.low) return Answer::unsatisfiable;
  }
  steps_ = 0;
  const Answer answer = search(1);
  has_witness_ = answer == Answer::satisfiable;
  return answer;
}

Region& FloatSearch::child_of(std::size_t depth) {
  if (regions_.size() == depth + 1) regions_.emplace_back();
  return regions_[depth + 1] = regions_[depth];
}

bool FloatSearch::enclose_nonlinear(const Region& region) {
  ranges_ = region.ranges;
  return std::ranges::none_of(valuation_.unknowns(), [&](Index variable) {
    if (variable >= normal_.whole.size()) {
      const auto [low, high] = valuation_.enclosure(variable, ranges_);
      ranges_[variable].intersect({low, high, low, high});
    }
    return ranges_[variable].is_empty();
  });
}

// Makes the nearest admissible point to values_ the trial.
void FloatSearch::adopt_values(const Region& region) {
  for (const Index variable : valuation_.unknowns()) {
    if (variable >= normal_.whole.size()) break;
    const auto [low, high] = region.ranges[variable].target();
    const double value = std::max(low, std::min(values_[variable], high));
    valuation_.set(variable, normal_.whole[variable] ? std::round(value) : value);
  }
  valuation_.update_nonlinear();
}

bool FloatSearch::is_witness(const Region& region) const {
  const auto is_in_range = [&](Index variable) {
    const auto [value, size] = valuation_[variable];
    const double error = variable < normal_.whole.size() ? 0 : rounding_bound(size);
    return std::isfinite(value) && region.ranges[variable].admits(value - error) &&
           region.ranges[variable].admits(value + error);
  };
  const auto is_met = [&](const Region::Coupling& coupling) {
    return valuation_.meets(*coupling.limits) == Truth::yes;
  };
  return std::ranges::all_of(region.couplings, is_met) &&
         std::ranges::all_of(valuation_.unknowns(), is_in_range);
}

// Doubles seldom meet an equality among reals exactly, so halving them could end only in a refutation.
bool FloatSearch::has_room(const Region& region) const {
  const auto range_has_room = [&](Index variable) { return region.ranges[variable].has_room(); };
  return std::ranges::all_of(region.couplings, &Range::has_room, &Region::Coupling::range) &&
         std::ranges::all_of(valuation_.unknowns(), range_has_room);
}

bool FloatSearch::holds(Index node) {
  const auto child_holds = [&](Index child) { return holds(child); };
  const auto choice_holds = [&](Index choice) {
    return std::ranges::any_of(normal_.nodes[choice].children, child_holds);
  };
  const auto is_met = [&](const Limits& limits) { return valuation_.meets(limits) == Truth::yes; };
  const Conjunction& demanded = conjunction(node);
  return std::ranges::all_of(demanded.limits, is_met) && std::ranges::all_of(demanded.choices, choice_holds);
}

Answer FloatSearch::search(std::size_t depth) {
  Region& region = regions_[depth];
  if (++steps_ > kMostSteps || depth > kMostDepth) return Answer::unknown;
  if (normal_.nodes[knowledge_].size >= kLargeKnowledge && !region.choices.empty() && !propagate(region))
    return Answer::unsatisfiable;
  if (!valuation_.unknowns().empty()) {
    if (!enclose_nonlinear(region)) return Answer::unsatisfiable;
    adopt_values(region);
  }
  if (!is_witness(region)) {
    for (const Index variable : valuation_.unknowns()) {
      const auto [low, high] = ranges_[variable].target();
      const double value = valuation_[variable].value;
      values_[variable] = std::isfinite(value) ? std::clamp(value, low, high) : ranges_[variable].middle();
    }
    const Answer answer = relaxation_.solve(region.couplings, ranges_, values_);
    if (answer != Answer::satisfiable) return answer;
    adopt_values(region);
    if (!is_witness(region))
      return steps_ > kMostStepsWithoutRoom && !has_room(region) ? Answer::unknown : split(depth);
  }
  // The latest choices are the query's, and the likeliest to be the obstacle.
  for (std::size_t i = region.choices.size(); i-- > 0;) {
    if (!holds(region.choices[i])) return try_each(depth, i);
  }
  return region.doubtful ? Answer::unknown : Answer::satisfiable;
}

Answer FloatSearch::try_each(std::size_t depth, std::size_t choice) {
  Answer result = Answer::unsatisfiable;
  for (const Index option : normal_.nodes[regions_[depth].choices[choice]].children) {
    if (glance_at(option, regions_[depth]) == Truth::no) continue;
    Region& region = child_of(depth);
    region.choices.erase(region.choices.begin() + static_cast<std::ptrdiff_t>(choice));
    const Answer answer = take(option, region) ? search(depth + 1) : Answer::unsatisfiable;
    if (answer != Answer::unsatisfiable) result = answer;
    if (answer == Answer::satisfiable || steps_ > kMostSteps) break;
  }
  return steps_ > kMostSteps && result != Answer::satisfiable ? Answer::unknown : result;
}

// The relaxation has a point that the true terms don't bear out. Cuts between the integers around it, or
// else halves the variable that moves the nonlinear terms most, and tries first the half that nears it.
Answer FloatSearch::split(std::size_t depth) {
  const std::vector<Index>& unknowns = valuation_.unknowns();
  const auto first_nonlinear = std::ranges::lower_bound(unknowns, normal_.whole.size());
  const std::span given(unknowns.begin(), first_nonlinear);
  for (const Index variable : given) {
    const double value = values_[variable];
    if (!normal_.whole[variable] || !(std::abs(value - std::round(value)) > 1e-7)) continue;
    return try_halves(depth, variable, std::floor(value), std::ceil(value), value < std::floor(value) + 0.5);
  }
  const std::span nonlinear(first_nonlinear, unknowns.end());
  std::optional<Index> chosen;
  double largest_effect = 0;
  bool lower_first = true;
  for (const Index variable : nonlinear.empty() ? nonlinear : given) {
    const double trial = valuation_[variable].value;
    const auto [low, high] = ranges_[variable].target();
    const double middle = ranges_[variable].middle();
    const double step = std::isfinite(high - low) ? (high - low) / 4 : (1 + std::abs(middle)) / 4;
    const auto sum_at = [&](double value, const auto& measure) {
      valuation_.set(variable, value);
      valuation_.update_nonlinear();
      double sum = 0;
      for (const Index term : nonlinear) sum += measure(valuation_[term].value - values_[term]);
      return sum;
    };
    const auto signed_miss = [](double difference) { return difference; };
    const auto miss = [](double difference) { return std::abs(difference); };
    const double effect = std::abs(sum_at(middle + step, signed_miss) - sum_at(middle - step, signed_miss));
    if (effect > largest_effect) {
      largest_effect = effect;
      chosen = variable;
      lower_first = sum_at(middle - step, miss) < sum_at(middle + step, miss);
    }
    valuation_.set(variable, trial);
  }
  if (!chosen) return Answer::unknown;
  const double middle = ranges_[*chosen].middle();
  if (!normal_.whole[*chosen]) return try_halves(depth, *chosen, middle, middle, lower_first);
  return std::abs(middle) < 0x1p50
             ? try_halves(depth, *chosen, std::floor(middle), std::floor(middle) + 1, lower_first)
             : Answer::unknown;
}

Answer FloatSearch::try_halves(std::size_t depth, Index variable, double below, double above,
                               bool lower_first) {
  Answer result = Answer::unsatisfiable;
  for (const bool lower : {lower_first, !lower_first}) {
    Range& range = child_of(depth).ranges[variable];
    range.intersect(lower ? Range{.high = below, .inner_high = below}
                          : Range{.low = above, .inner_low = above});
    if (range.is_empty()) continue;
    if (!normal_.nonlinear.empty()) values_[variable] = range.middle();
    const Answer answer = search(depth + 1);
    if (answer != Answer::unsatisfiable) result = answer;
    if (answer == Answer::satisfiable) break;
  }
  return result;
}

}  // namespace feasibly
