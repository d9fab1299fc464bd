// A boundary among t features rests on about t rows, and can be wrong by about the room that so many rows
// take up, more so at its corners, which is where an optimiser goes. So each moves in past a number of
// positive rows that grows with t. Where rows are sparse that is far, and where they lie on the boundary,
// nowhere. A feature of the formula that it leaves out counts extra, since leaving it out took it off centre.

#include "learn/cautious.hpp"

#include <algorithm>
#include <cmath>

#include "learn/finish/rephrase.hpp"
#include "learn/finish/round_number.hpp"
#include "logic/operators.hpp"

namespace feasibly {
namespace {

constexpr double kRowsPassedForEachFeature = 4.5;  // After the first.
constexpr double kRowsPassedForEachLeftOut = 2;

bool is_inequality(const Expr& node) {
  return is_comparison(node.op()) && node.op() != Op::equal && node.op() != Op::not_equal;
}

// Rows that tie exactly then tie as doubles too, and at a short decimal.
void drop_rounding_errors(std::vector<double>& sums) {
  double largest = 0;
  for (const double sum : sums) largest = std::max(largest, std::abs(sum));
  const double scale = std::pow(10.0, 12 - std::ceil(std::log10(largest)));
  if (scale < 1 || scale > 1e22) return;  // Only those powers of ten are exact.
  for (double& sum : sums) sum = std::round(sum * scale) / scale;
}

// One use of an inequality. Its heights rise outward.
struct Limit {
  Expr literal;
  bool is_bound = false;
  std::vector<double> heights;

  [[nodiscard]] bool is_upper() const { return literal.op() == Op::less || literal.op() == Op::less_equal; }
  [[nodiscard]] Expr term() const { return term_and_limit(literal).first; }
  [[nodiscard]] double height() const {
    return term_and_limit(literal).second.get_d() * (is_upper() ? 1 : -1);
  }
  [[nodiscard]] std::size_t terms() const { return term().op() == Op::sum ? term().operands().size() : 1; }
  void move_to(const Rational& height) {
    literal = Expr::make(is_upper() ? Op::less_equal : Op::greater_equal,
                         {term(), Expr::number(is_upper() ? height : -height)});
  }
  // It keeps the rows up to one height, and not those from a greater one on.
  void move_between(double kept, double cut) {
    move_to(kept < cut ? short_decimal_between(shortest_decimal(kept), shortest_decimal(cut))
                       : shortest_decimal(kept));
  }
};

// Where the formula itself limits a column, the tighter of that limit and the bound stands for both.
Bounded without_repeats(Bounded bounded) {
  std::vector<Expr> constraints = Formula::of(bounded.condition).constraints;
  std::erase_if(bounded.bounds, [&](const Expr& literal) {
    const Limit bound{literal};
    for (Expr& constraint : constraints) {
      const Limit own{constraint};
      if (!is_inequality(constraint) || own.is_upper() != bound.is_upper() ||
          to_text(own.term()) != to_text(bound.term()))
        continue;
      if ((bound.is_upper() ? 1 : -1) * cmp(literal[1].value(), constraint[1].value()) < 0)
        constraint = literal;
      return true;
    }
    return false;
  });
  return {Expr::make(Op::conjunction, constraints), bounded.bounds};
}

class Shrinker {
 public:
  Shrinker(const Expr& condition, std::size_t features_used, const FeatureTable& features,
           const std::vector<Truth>& labels, const Context& context)
      : features_(features),
        labels_(labels),
        context_(context),
        condition_(condition),
        features_used_(std::max<std::size_t>(1, features_used)) {
    for (const Expr& node : nodes_of(condition)) {
      if (is_inequality(node) && places_.try_emplace(to_text(node), limits_.size()).second) add(node, false);
    }
    for (std::size_t i = 0; i < features.space().numbers.size(); ++i) {
      if (features.number(i).column() != nullptr)
        add_bounds(features.space().numbers[i].term, features.number(i));
    }
  }

  Bounded run() {
    std::vector<std::vector<double>> held;
    const std::vector<Truth> accepted = outcomes();
    for (std::size_t i = 0; i < limits_.size(); ++i) held.push_back(heights_held_by(i, Truth::yes, accepted));
    for (std::size_t i = 0; i < limits_.size(); ++i) leave_margin(limits_[i], held[i]);
    while (cut_off_negatives()) {
    }
    return without_repeats(formula());
  }

 private:
  void add(const Expr& literal, bool is_bound) {
    Limit& limit = limits_.emplace_back(literal, is_bound);
    limit.heights = TermValues(limit.term(), features_.table(), context_.stop).doubles();
    for (double& height : limit.heights) height = limit.is_upper() ? height : -height;
    if (limit.term().op() != Op::variable) drop_rounding_errors(limit.heights);
  }

  void add_bounds(const Expr& column, const TermValues& values) {
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < labels_.size(); ++row) {
      if (labels_[row] == Truth::yes && !std::isnan(values.doubles()[row])) rows.push_back(row);
    }
    if (rows.empty()) return;
    const auto [least, greatest] =
        std::ranges::minmax(rows, {}, [&](std::size_t row) { return values.doubles()[row]; });
    add(Expr::make(Op::greater_equal, {column, Expr::number(values.exact(least))}), true);
    add(Expr::make(Op::less_equal, {column, Expr::number(values.exact(greatest))}), true);
  }

  // With one limit taken to be false, if any.
  [[nodiscard]] Bounded formula(std::optional<std::size_t> without = std::nullopt) const {
    const auto literal = [&](std::size_t i) {
      return i == without ? Expr::truth(false) : limits_[i].literal;
    };
    Bounded result{rewritten(condition_, [&](const Expr& node) {
      return is_inequality(node) ? literal(places_.at(to_text(node))) : node;
    })};
    for (std::size_t i = places_.size(); i < limits_.size(); ++i) result.bounds.push_back(literal(i));
    return result;
  }

  [[nodiscard]] std::vector<Truth> outcomes(std::optional<std::size_t> without = std::nullopt) const {
    return evaluate(formula(without).whole(), features_.table(), context_);
  }

  // Of the rows with this label that are accepted only through one limit, the outermost first.
  [[nodiscard]] std::vector<double> heights_held_by(std::size_t limit, Truth label,
                                                    const std::vector<Truth>& accepted) const {
    const std::vector<Truth> without = outcomes(limit);
    std::vector<double> heights;
    for (std::size_t row = 0; row < labels_.size(); ++row) {
      const double height = limits_[limit].heights[row];
      if (labels_[row] == label && accepted[row] == Truth::yes && without[row] != Truth::yes &&
          !std::isnan(height))
        heights.push_back(height);
    }
    std::ranges::sort(heights, std::greater());
    return heights;
  }

  void leave_margin(Limit& limit, const std::vector<double>& heights) const {
    if (heights.size() < 2) return;
    const std::size_t terms = limit.is_bound ? 1 : features_used_;
    const auto left_out = static_cast<double>(terms - std::min(terms, limit.terms()));
    const auto wanted = static_cast<std::size_t>(kRowsPassedForEachFeature * static_cast<double>(terms - 1) +
                                                 kRowsPassedForEachLeftOut * left_out);
    const double kept = heights[std::min(wanted, heights.size() / 2)];
    const bool is_pinned =
        heights[std::min(terms, heights.size() / 2)] == heights[0];  // Rows tie on the boundary.
    // It stays as near the outermost row that it keeps as a short decimal allows.
    const bool passes_rows = !is_pinned && kept < heights[0];
    const Rational edge = shortest_decimal(passes_rows ? kept : heights[0]);
    const double neighbour = passes_rows ? *std::prev(std::ranges::find(heights, kept)) : heights[1];
    const Rational height = shortest_within(edge, (2 * edge + shortest_decimal(neighbour)) / 3);
    if (height.get_d() < limit.height()) limit.move_to(height);
  }

  // Makes the move that gives up the fewest positive rows for each negative. Returns false if none is left.
  bool cut_off_negatives() {
    const std::vector<Truth> accepted = outcomes();
    if (Score::of(accepted, labels_).false_accepts == 0) return false;
    struct Cut {
      double loss = HUGE_VAL;
      std::size_t limit = 0;
      double kept = 0;
      double cut = 0;
    } best;
    for (std::size_t i = 0; i < limits_.size(); ++i) {
      const std::vector<double> positives = heights_held_by(i, Truth::yes, accepted);
      const std::vector<double> negatives = heights_held_by(i, Truth::no, accepted);
      for (std::size_t n = 0; n < negatives.size(); ++n) {
        // Clear of the rounding of the heights.
        const double cut = negatives[n] - 1e-11 * std::abs(negatives[n]);
        const auto kept = std::ranges::upper_bound(positives, cut, std::greater());
        const double loss = static_cast<double>(kept - positives.begin() + 1) / static_cast<double>(n + 1);
        if (kept != positives.end() && loss < best.loss) best = {loss, i, *kept, cut};
      }
    }
    if (best.loss < HUGE_VAL && ++cuts_ < kMostCuts) {
      limits_[best.limit].move_between(best.kept, best.cut);
    } else {
      condition_ = Expr::make(Op::conjunction, {condition_, excluding_a_negative(accepted)});
    }
    return true;
  }

  // No limit can do it, so its Booleans have to. If there are none, nothing is left.
  [[nodiscard]] Expr excluding_a_negative(const std::vector<Truth>& accepted) const {
    std::size_t row = 0;
    while (accepted[row] != Truth::yes || labels_[row] != Truth::no) ++row;
    std::vector<Expr> differences;
    for (std::size_t i = 0; i < features_.space().booleans.size(); ++i) {
      const Expr& boolean = features_.space().booleans[i];
      const Truth truth = features_.boolean(i)[row];
      if (truth != Truth::open && !is_inequality(boolean))
        differences.push_back(truth == Truth::yes ? negated(boolean) : boolean);
    }
    return Expr::make(Op::disjunction, std::move(differences));
  }

  static constexpr int kMostCuts = 1000;

  const FeatureTable& features_;
  const std::vector<Truth>& labels_;
  const Context& context_;
  Expr condition_;
  std::size_t features_used_;
  std::vector<Limit> limits_;                  // The formula's own, and then the bounds.
  std::map<std::string, std::size_t> places_;  // Of its own, by their text at first.
  int cuts_ = 0;
};

}  // namespace

Expr Bounded::whole() const {
  std::vector<Expr> parts = Formula::of(condition).constraints;
  parts.insert(parts.end(), bounds.begin(), bounds.end());
  return Expr::make(Op::conjunction, std::move(parts));
}

Bounded made_cautious(const Hypothesis& hypothesis, const FeatureTable& features,
                      const std::vector<Truth>& labels, const Context& context) {
  const Expr condition = rephrased(features.space().condition(hypothesis));
  return Shrinker(condition, hypothesis.features().size(), features, labels, context).run();
}

}  // namespace feasibly
