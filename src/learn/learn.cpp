#include "feasibly/learn.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "feasibly/error.hpp"
#include "feasibly/label.hpp"
#include "learn/cautious.hpp"
#include "learn/choose.hpp"
#include "learn/envelope/envelope.hpp"
#include "learn/finish/rephrase.hpp"
#include "learn/held_out.hpp"
#include "learn/table_rows.hpp"
#include "learn/training_rows.hpp"
#include "support/text.hpp"

namespace feasibly {
namespace {

void validate(const LearnOptions& options) {
  constexpr int kLargestShape = 1000;
  const auto require = [](bool holds, std::string_view message) {
    if (!holds) throw InputError(std::string(message));
  };
  const int clauses = options.max_clauses.value_or(1);
  const int inequalities = options.max_inequalities.value_or(0);
  require(options.positive_only || !options.label.empty(),
          "--label is required, unless every row is feasible and --positive-only says so");
  require(options.clause_weight > 0 && options.inequality_weight > 0, "--weights must both be positive");
  require(clauses >= 1 && inequalities >= 0 && std::max(clauses, inequalities) <= kLargestShape,
          fmt::format("--shape takes 1 to {0} clauses and 0 to {0} inequalities", kLargestShape));
  require(options.solver_command.empty() || options.engine == Engine::smt,
          "--solver-command goes with --engine smt");
  require(options.added_rows > 0, "--added-rows must be at least 1");
  require(options.degree == 1 || options.degree == 2, "--degree takes 1 or 2");
  require(!options.errors || (options.errors->share >= 0 && options.errors->share <= 1),
          "--errors takes a share from 0% to 100%");
  require(options.folds != 1 && options.folds <= 100, "--folds takes 0, or 2 to 100");
  require(!options.coverage || options.positive_only, "--coverage goes with --positive-only");
  require(!options.coverage || (*options.coverage > 0 && *options.coverage < 1),
          "--coverage must be between 0 and 1");
  require(options.folds != 0 || !(options.coverage || options.block.is_set()),
          "--coverage and --block need held-out rows, so --folds can't be 0");
  require(!options.positive_only || !(options.cautious || options.errors || options.max_clauses ||
                                      options.max_inequalities || options.engine != Engine::automatic),
          "--positive-only takes no --cautious, --errors, --shape or --engine. To leave out rows, use "
          "--coverage.");
}

class Learner {
 public:
  Learner(const Table& table, LearnOptions options, const Context& context)
      : table_(table), options_(std::move(options)), context_(context) {
    if (!options_.errors && options_.engine != Engine::automatic) options_.errors.emplace();
    result_.form = options_.form;
    result_.line_unit = table.origins.unit;
    if (!options_.label.empty()) result_.label = label_condition(table, options_.label, options_.positive);
  }

  LearnResult run() {
    try {
      FeatureChoice choice = choose_features(table_, result_.label, options_);
      result_.notes = std::move(choice.notes);
      labels_ = labels_to_learn(table_, options_, result_, context_);
      result_.score = Score::of(labels_, labels_);
      if (choice.columns.empty() && options_.max_inequalities != 0) {
        throw InputError(fmt::format("{}: no column can serve as a feature. Name some with --columns. {}",
                                     table_.origins.source, short_list(result_.notes)));
      }
      const FeatureTable features(table_, choice, context_);
      describe_rows(features);
      if (options_.test != nullptr)
        score_test(Expr::make(Op::conjunction, choice.booleans),
                   features);  // Its faults show before the work.
      options_.positive_only ? enclose(features) : separate(features);
      if (options_.test != nullptr && result_.status == LearnStatus::found)
        result_.test = score_test(result_.formula.condition(), features);
    } catch (const Stopped&) {
      result_.stopped = true;
    }
    if (result_.status == LearnStatus::unknown) result_.reason = why_unknown();
    return std::move(result_);
  }

 private:
  [[nodiscard]] std::string why_unknown() const {
    if (!result_.stopped)
      return "the search found no formula with so few errors. Some labels may be wrong (see --errors), or it "
             "may take --effort prove";
    if (!context_.stop.requested()) return "the solver gave up before a formula was found";
    return fmt::format("{} before a formula was found",
                       context_.stop.interrupted() ? "interrupted" : "the time limit came");
  }

  void describe_rows(const FeatureTable& features) {
    const TableRows complete(features, labels_, context_);
    result_.incomplete_rows = result_.score.rows() - complete.size();
    result_.ranges = training_ranges(features, labels_, context_.stop);
    for (const Expr& copy : complete.near_copies_of_label()) {
      result_.notes.push_back(
          fmt::format("{} all but equals the label or its opposite, so it may leak the answer (see --ignore)",
                      to_text(copy)));
    }
  }

  Score score_test(const Expr& condition, const FeatureTable& features) const {
    const Table& test = *options_.test;
    for (const ColumnRange& range : result_.ranges) column_for({range.column}, test);
    for (const std::string& name : features.columns()) static_cast<void>(test.column(name));
    return *check(Formula::of(condition), test,
                  {.label = result_.label.value_or(Expr::truth(true)), .knowledge = options_.knowledge},
                  context_)
                .score;
  }

  // Checks the formula on every row, unless it is known to fit them all.
  void record(const Expr& condition, bool fits) {
    if (!fits) {
      // What has been found is not given up for a stop, so this last pass has none.
      const std::vector<Truth> outcomes = evaluate(condition, table_, {.threads = context_.threads});
      result_.score = Score::of(outcomes, labels_);
      for (std::size_t row = 0; row < labels_.size(); ++row) {
        if (labels_[row] != Truth::open && outcomes[row] == opposite(labels_[row]))
          result_.exceptions.push_back({table_.origins.line(row), labels_[row] == Truth::yes});
      }
    }
    result_.status = LearnStatus::found;
    result_.formula = Formula::of(condition);
  }

  void price() {
    result_.cost =
        options_.clause_weight * result_.clauses + options_.inequality_weight * result_.inequalities;
  }

  void enclose(const FeatureTable& features) {
    const Envelope envelope = find_envelope(features, labels_, options_, context_);
    result_.notes.insert(result_.notes.end(), envelope.notes.begin(), envelope.notes.end());
    result_.form = envelope.regions > 1 ? Form::dnf : Form::cnf;
    result_.clauses = envelope.regions > 1 ? envelope.regions : envelope.faces;
    result_.inequalities = envelope.faces;
    result_.bounds = envelope.bounds;
    result_.held_out = envelope.held_out;
    price();
    record(envelope.condition, false);
  }

  void record(const Candidate& best, const FeatureTable& features) {
    result_.form = best.hypothesis.form;
    result_.clauses = best.hypothesis.is_constant() ? 0 : static_cast<int>(best.hypothesis.clauses.size());
    result_.inequalities = static_cast<int>(best.hypothesis.inequalities.size());
    result_.cost = best.cost;
    if (options_.max_clauses && options_.max_inequalities) {  // Nothing was minimised.
      price();
      result_.lower_bound = best.score.errors() == 0 ? std::min(result_.cost, options_.clause_weight) : 0;
    }
    if (options_.cautious) {
      const Bounded shrunk = made_cautious(best.hypothesis, features, labels_, {.threads = context_.threads});
      result_.bounds = static_cast<int>(shrunk.bounds.size());
      result_.lower_bound = 0;
      record(with_limits_paired(shrunk.whole()), false);
      return;
    }
    result_.minimal = result_.lower_bound >= result_.cost;
    record(rephrased(features.space().condition(best.hypothesis)),
           best.score.errors() + best.score.open == 0);
    if (best.hypothesis.is_constant() && best.score.errors() > 0 && !options_.errors)
      result_.notes.emplace_back("no formula says more about the label than it takes to state");
    if (best.score.errors() > std::min(best.score.positives, best.score.negatives))
      result_.notes.emplace_back(
          "the rare label is outnumbered everywhere, so the formula marks where it is commoner");
  }

  // A needless `or` claims room that no row vouches for, so caution prefers a convex region that does as
  // well.
  [[nodiscard]] Choice choose(const FeatureTable& features, double strictness) const {
    LearnOptions options = options_;
    if (options.cautious && options.effort == Effort::normal)
      options.effort = Effort::quick;  // Nothing is claimed.
    Choice choice = choose_formula(features, labels_, options, strictness, context_);
    const auto is_unit = [](const Clause& clause) { return clause.size() == 1; };
    if (!options.cautious || options.form != Form::cnf || !choice.best || choice.stopped ||
        std::ranges::all_of(choice.best->hypothesis.clauses, is_unit))
      return choice;
    options.form = Form::linear;
    Choice convex = choose_formula(features, labels_, options, strictness, context_);
    const std::size_t errors = choice.best->score.errors();
    return convex.best && convex.best->score.errors() <= errors + errors / 20 + 2 ? convex : choice;
  }

  void separate(const FeatureTable& features) {
    if (result_.score.negatives == 0) {  // The knowledge explains them all.
      record({Hypothesis::constant(options_.form == Form::automatic ? Form::cnf : options_.form, true),
              result_.score},
             features);
      return;
    }
    const std::vector<Fold> folds = make_folds(
        table_, labels_, options_.folds.value_or(options_.errors && !options_.block.is_set() ? 0 : 5),
        options_.block, context_.seed);
    std::optional<Strictness> strictness;
    if (options_.block.is_set() && !options_.errors && !folds.empty())
      strictness = choose_strictness(features, folds, options_, context_);
    const Choice choice = choose(features, strictness ? strictness->value : 1);
    result_.stopped = choice.stopped;
    result_.encoded_rows = choice.encoded_rows;
    result_.lower_bound = choice.lower_bound.value_or(0);
    if (!choice.best) {
      if (!choice.lower_bound) result_.status = LearnStatus::none;
      result_.reason = choice.why_none;
      return;
    }
    record(*choice.best, features);
    if (folds.empty() || choice.stopped) return;
    const Score held_out =
        strictness ? strictness->score : score_on_folds(features, folds, options_, context_);
    if (held_out.rows() > 0) result_.held_out = held_out;
  }

  const Table& table_;
  LearnOptions options_;
  const Context& context_;
  std::vector<Truth> labels_;
  LearnResult result_;
};

}  // namespace

LearnResult learn(const Table& table, const LearnOptions& options, const Context& context) {
  validate(options);
  return Learner(table, options, context).run();
}

}  // namespace feasibly
