// Two learners meet here. The noisy one takes any rows, and proves nothing. The exact one takes complete
// rows and a count of errors, and finds the cheapest formula or a lower bound.

#include "learn/choose.hpp"

#include <fmt/format.h>

#include "learn/fit.hpp"
#include "learn/frontier.hpp"
#include "learn/minimise.hpp"
#include "learn/noisy/completions.hpp"
#include "learn/noisy/noisy_learner.hpp"
#include "learn/table_rows.hpp"
#include "support/text.hpp"

namespace feasibly {
namespace {

// Beyond this many numeric features the annealer is slow to find a first formula, and proofs are rare.
constexpr std::size_t kFewNumbers = 8;

std::string describe_limits(const LearnOptions& options) {
  std::vector<std::string> limits;
  if (options.max_clauses)
    limits.push_back(counted(static_cast<std::size_t>(*options.max_clauses), "clause"));
  if (options.max_inequalities)
    limits.push_back(
        counted(static_cast<std::size_t>(*options.max_inequalities), "inequality", "inequalities"));
  if (limits.empty()) return "of this form";
  return "with at most " + (limits.size() == 1 ? limits[0] : limits[0] + " and " + limits[1]);
}

class Chooser {
 public:
  Chooser(const FeatureTable& features, const std::vector<Truth>& labels, const LearnOptions& options,
          const Context& context)
      : features_(features),
        labels_(labels),
        options_(options),
        context_(context),
        complete_(features, labels, context),
        labelled_(labels.size() - count_of(labels, Truth::open)),
        prices_(options, !features.space().numbers.empty(), !features.space().booleans.empty()) {}

  Choice run(double strictness) {
    try {
      if (options_.errors) {
        keep_within(options_.errors->rows + mpz_class(options_.errors->share * labelled_).get_ui());
      } else {
        weigh_size_against_errors(strictness);
      }
    } catch (const Stopped&) {
      choice_.stopped = true;
    }
    if (choice_.best && choice_.best->score.errors() < complete_.minority()) {
      const bool bound_applies = bound_errors_ >= choice_.best->score.errors();
      choice_.lower_bound =
          std::max(prices_.lower_bound(), bound_applies ? choice_.lower_bound : std::nullopt);
    }
    return std::move(choice_);
  }

 private:
  [[nodiscard]] bool has_gaps() const { return complete_.size() < labelled_; }

  [[nodiscard]] Candidate checked(Hypothesis hypothesis) const {
    const Score score =
        Score::of(evaluate(features_.space().condition(hypothesis), features_.table(), context_), labels_);
    const Rational cost = hypothesis.is_constant() ? 0 : prices_.cost(hypothesis.shape());
    return {std::move(hypothesis), score, cost};
  }

  void adopt(Candidate candidate) {
    choice_.best = std::move(candidate);
    if (!context_.on_progress) return;
    context_.on_progress({to_text(Formula::of(features_.space().condition(choice_.best->hypothesis))),
                          choice_.best->cost.get_d(), 0});
  }

  NoisyLearner& noisy() { return noisy_ ? *noisy_ : noisy_.emplace(features_, labels_, options_, context_); }

  // A few seconds are not spent where no proof is in reach.
  [[nodiscard]] Effort effort_on(const Hypothesis& hypothesis, std::size_t errors) const {
    constexpr std::size_t kFewErrors = 4;
    constexpr std::size_t kFewWeights = 60;
    const bool is_in_reach =
        errors <= kFewErrors &&
        hypothesis.inequalities.size() * (hypothesis.features().size() + 1) <= kFewWeights;
    return options_.effort == Effort::normal && !is_in_reach ? Effort::quick : options_.effort;
  }

  // The exact learner on the complete rows. With `narrow`, and many features, it has only those of its start.
  std::optional<Candidate> fit_exactly(std::size_t errors, Effort effort, Outset outset, bool narrow) {
    if (complete_.minority() <= errors) return std::nullopt;
    LearnOptions options = options_;
    options.errors = {errors};
    options.effort = effort;
    if (outset.hypothesis && outset.hypothesis->is_constant()) outset.hypothesis.reset();
    const std::size_t numbers = features_.space().numbers.size();
    const std::vector<std::size_t> used = outset.hypothesis.value_or(Hypothesis()).features();
    Minimum minimum;
    if (narrow && outset.hypothesis && numbers > 2 * kFewNumbers && 2 * used.size() < numbers) {
      options.effort = Effort::quick;
      outset.hypothesis = outset.hypothesis->narrowed(used);
      minimum =
          minimise(TableRows(features_.with_numbers(used), labels_, context_), options, outset, context_);
      if (minimum.best) minimum.best = minimum.best->widened(used, numbers);
    } else {
      minimum = minimise(complete_, options, outset, context_);
      record_bound(minimum, errors);
    }
    choice_.stopped |= minimum.stopped;
    if (!minimum.best) return std::nullopt;
    // It has been checked on the complete rows, which after a stop has to be enough.
    if (errors > 0 || has_gaps()) return checked(std::move(*minimum.best));
    return Candidate{std::move(*minimum.best),
                     {count_of(labels_, Truth::yes), count_of(labels_, Truth::no)},
                     minimum.cost};
  }

  void record_bound(const Minimum& minimum, std::size_t errors) {
    choice_.encoded_rows = std::max(choice_.encoded_rows, minimum.encoded_rows);
    choice_.lower_bound = minimum.lower_bound;
    bound_errors_ = errors;
    const RowOrigins& origins = features_.table().origins;
    choice_.why_none = fmt::format("no formula {} fits {}", describe_limits(options_),
                                   errors == 0 ? "every row" : "all but " + counted(errors, "row"));
    if (!minimum.surrounded_row) return;
    choice_.why_none =
        fmt::format("no Ax <= b fits: {} {} is negative, but lies in the convex hull of the positive rows",
                    origins.unit, origins.line(*minimum.surrounded_row));
  }

  // With an allowance

  bool rows_clash(std::size_t errors) {
    const auto [forced_errors, pair] = complete_.find_clashes(errors);
    const RowOrigins& origins = features_.table().origins;
    if (forced_errors <= errors) return false;
    choice_.why_none = fmt::format(
        "no formula fits: {}s {} and {} agree on every {}feature, but differ in their label{}", origins.unit,
        origins.line(pair.first), origins.line(pair.second), options_.max_inequalities == 0 ? "Boolean " : "",
        errors == 0 ? "" : fmt::format(", and there are more than {} such pairs", with_commas(errors)));
    return true;
  }

  void offer(const std::optional<Candidate>& candidate, std::size_t errors) {
    if (candidate && candidate->score.errors() <= errors &&
        (!choice_.best || candidate->cost < choice_.best->cost))
      adopt(*candidate);
  }

  // Ever stricter searches while they meet the allowance, or ever laxer ones until one does.
  Hypothesis follow_noisy_searches(std::size_t errors) {
    constexpr double kStep = 3;
    noisy().search(1);
    Candidate latest = checked(noisy().finished());
    const bool met = latest.score.errors() <= errors;
    for (double strictness = 1; errors > 0 && (latest.score.errors() <= errors) == met && strictness > 0.2 &&
                                !latest.hypothesis.is_constant();) {
      offer(latest, errors);
      noisy().search(strictness *= met ? kStep : 1 / kStep);
      latest = checked(noisy().finished());
    }
    offer(latest, errors);
    return choice_.best.value_or(latest).hypothesis;
  }

  // A formula is not wrong on an incomplete row if it is right on one completion. So each row that it is
  // wrong on joins the complete ones, as the completion that a guide is surest of.
  void fit_with_completions(std::size_t errors, const Hypothesis& guide) {
    constexpr int kMostRounds = 12;
    const std::vector<Truth> if_complete = features_.complete_only(labels_);
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < labels_.size(); ++row) {
      if (if_complete[row] != Truth::open) rows.push_back(row);
    }
    Table table = completed(features_, rows, context_.seed, context_.stop);
    LearnOptions options = options_;
    options.errors = {errors};
    options.effort = Effort::quick;
    Hypothesis latest = guide;
    for (int round = 0; round < kMostRounds && !choice_.best; ++round) {
      const std::vector<Truth> truths =
          evaluate(features_.space().condition(latest), features_.table(), context_);
      std::vector<std::size_t> wrong;
      for (std::size_t row = 0; row < labels_.size(); ++row) {
        if (labels_[row] != if_complete[row] &&
            (truths[row] == opposite(labels_[row]) || (round == 0 && rows.size() + wrong.size() < 64)))
          wrong.push_back(row);
      }
      table.append(likeliest_completions(features_, wrong, picked(labels_, wrong), guide, context_));
      rows.insert(rows.end(), wrong.begin(), wrong.end());
      const TableRows source(FeatureTable(table, features_, context_), picked(labels_, rows), context_);
      if (source.minority() <= errors) return;
      const Minimum minimum =
          minimise(source, options, {latest.is_constant() ? std::nullopt : std::optional(latest)}, context_);
      context_.stop.throw_if_requested();
      if (!minimum.best) return;
      latest = *minimum.best;
      offer(checked(latest), errors);
    }
  }

  void keep_within(std::size_t errors) {
    const std::size_t positives = count_of(labels_, Truth::yes);
    if (std::min(positives, labelled_ - positives) <= errors) {
      adopt(checked(Hypothesis::constant(prices_.forms()[0], 2 * positives >= labelled_)));
      return;
    }
    if (rows_clash(errors)) {
      choice_.lower_bound.reset();
      return;
    }
    const bool searches = options_.engine == Engine::automatic;
    if (!searches || (errors == 0 && !has_gaps() && features_.space().numbers.size() <= kFewNumbers)) {
      offer(fit_exactly(errors, options_.effort,
                        {.trial = searches ? std::optional(400 * kMillisecondOfWork) : std::nullopt}, false),
            errors);
      if (choice_.best || !choice_.lower_bound || choice_.stopped) return;
    }
    const Hypothesis start = follow_noisy_searches(errors);
    const Effort effort = effort_on(start, errors);
    offer(fit_exactly(errors, effort, {start}, effort != Effort::prove), errors);
    if (!choice_.best && has_gaps() && choice_.lower_bound && !choice_.stopped)
      fit_with_completions(errors, start);
  }

  // Without one

  // A part that only one row needs is more likely a wrong label.
  [[nodiscard]] bool rests_on_one_row(const Candidate& candidate) const {
    const auto is_hardly_missed = [&](const Hypothesis& smaller) {
      return checked(smaller).score.errors() <= 1;
    };
    for (std::size_t c = 0; c < candidate.hypothesis.clauses.size(); ++c) {
      Hypothesis smaller = candidate.hypothesis;
      smaller.clauses.erase(smaller.clauses.begin() + static_cast<std::ptrdiff_t>(c));
      if (is_hardly_missed(smaller)) return true;
    }
    for (std::size_t code = 0; code < 2 * candidate.hypothesis.inequalities.size(); ++code) {
      Hypothesis smaller = candidate.hypothesis;
      smaller.clauses = with_constant(smaller.clauses, code / 2, code % 2 == 1);
      if (is_hardly_missed(smaller)) return true;
    }
    return false;
  }

  bool is_shorter(const Candidate& candidate) {
    const Candidate& best = *choice_.best;
    const double excess = noisy().length_of(candidate.hypothesis, candidate.score, false) -
                          noisy().length_of(best.hypothesis, best.score, best.score.errors() > 0);
    if (candidate.score.errors() > 0 || excess < 0 || (has_gaps() && labelled_ > kTooFewToTellNoise))
      return excess < 0;
    if (labelled_ <= kTooFewToTellNoise || (best.score.errors() == 0 && candidate.cost < best.cost))
      return true;
    // An exact fit lies nearer the centre of what the rows allow, and a wrongly accepted row may be a missed
    // face.
    if (options_.cautious)
      return candidate.cost <= best.cost + 2 * std::min(best.score.false_accepts, kMostMissedFaces);
    // Many tables are clean, so a formula with no exception gets the benefit of the doubt.
    return best.score.errors() > 0 && excess < kBenefitOfDoubt && !rests_on_one_row(candidate);
  }

  void weigh_size_against_errors(double strictness) {
    noisy_
        .emplace(features_, labels_, options_, context_,
                 [&](const Hypothesis& so_far) { adopt(checked(so_far)); })
        .search(strictness);
    adopt(checked(noisy().finished()));
    if (strictness > 1) return;
    const auto improve = [&](std::size_t errors, Effort effort, std::optional<Work> trial) {
      const auto found =
          fit_exactly(errors, effort, {choice_.best->hypothesis, trial}, effort != Effort::prove);
      const bool is_asked_for = found && effort == Effort::prove && found->cost < choice_.best->cost &&
                                found->score.errors() <= errors;
      if (found && (is_asked_for || is_shorter(*found))) adopt(*found);
    };
    const std::size_t errors = choice_.best->score.errors();
    const bool may_be_clean = errors <= 3 + labelled_ / (options_.cautious ? 50 : 200);
    const bool may_be_intricate =
        labelled_ <= 2000 && (2 * errors > complete_.minority() || labelled_ <= kTooFewToTellNoise);
    if (errors > 0 && (may_be_clean || may_be_intricate) && !rows_clash(0)) {
      improve(0, Effort::quick, (may_be_clean ? 500 : 50) * kMillisecondOfWork);
    }
    const std::size_t left = choice_.best->score.errors();
    const Effort effort = effort_on(choice_.best->hypothesis, left);
    if (!choice_.stopped && (effort != Effort::quick || errors == 0)) improve(left, effort, std::nullopt);
  }

  static constexpr double kBenefitOfDoubt = 6;  // In nats.
  static constexpr std::size_t kMostMissedFaces = 2;
  static constexpr std::size_t kTooFewToTellNoise = 32;

  const FeatureTable& features_;
  const std::vector<Truth>& labels_;
  const LearnOptions& options_;
  const Context& context_;
  TableRows complete_;
  std::size_t labelled_;
  Frontier prices_;
  std::optional<NoisyLearner> noisy_;
  Choice choice_;
  std::size_t bound_errors_ = 0;  // The allowance under which the lower bound was proved.
};

}  // namespace

Choice choose_formula(const FeatureTable& features, const std::vector<Truth>& labels,
                      const LearnOptions& options, double strictness, const Context& context) {
  return Chooser(features, labels, options, context).run(strictness);
}

}  // namespace feasibly
