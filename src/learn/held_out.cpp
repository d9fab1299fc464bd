#include "learn/held_out.hpp"

#include <algorithm>
#include <cmath>

#include "learn/cautious.hpp"
#include "learn/choose.hpp"
#include "learn/noisy/noisy_learner.hpp"
#include "support/parallel.hpp"

namespace feasibly {
namespace {

Context alone(const Context& context) {
  return {.seed = context.seed, .threads = 1, .stop = context.stop};
}

Score score_of(const Hypothesis& hypothesis, const FeatureTable& features, const Fold& fold,
               const LearnOptions& options, const Context& context) {
  const Expr condition = options.cautious
                             ? made_cautious(hypothesis, features, fold.training, context).whole()
                             : features.space().condition(hypothesis);
  return Score::of(evaluate(condition, features.table(), context), fold.held_out);
}

Score total_of(const std::vector<Score>& scores) {
  Score total;
  for (const Score& score : scores) total.add(score);
  return total;
}

}  // namespace

Score score_on_folds(const FeatureTable& features, const std::vector<Fold>& folds,
                     const LearnOptions& options, const Context& context) {
  LearnOptions quick = options;
  quick.effort = Effort::quick;
  const Context own =
      folds.size() > 1 ? alone(context) : Context{context.seed, context.threads, context.stop};
  std::vector<Score> scores(folds.size());
  parallel_for(context, folds.size(), [&](std::size_t f) {
    if (options.errors) {
      const Choice choice = choose_formula(features, folds[f].training, quick, 1, own);
      context.stop.throw_if_requested();
      if (choice.best) scores[f] = score_of(choice.best->hypothesis, features, folds[f], options, own);
      return;
    }
    NoisyLearner learner(features, folds[f].training, options, own);
    learner.search(1);
    scores[f] = score_of(learner.finished(), features, folds[f], options, own);
  });
  return total_of(scores);
}

Strictness choose_strictness(const FeatureTable& features, const std::vector<Fold>& folds,
                             const LearnOptions& options, const Context& context) {
  constexpr std::array kLevels = {100.0, 30.0, 10.0, 3.0, 1.0};
  const Context own = alone(context);
  std::vector<std::vector<Score>> scores(kLevels.size(), std::vector<Score>(folds.size()));
  std::vector<std::vector<char>> is_constant(kLevels.size(), std::vector<char>(folds.size()));
  parallel_for(context, folds.size(), [&](std::size_t f) {
    NoisyLearner learner(features, folds[f].training, options, own);
    for (std::size_t level = 0; level < kLevels.size(); ++level) {
      learner.search(kLevels.at(level));
      is_constant[level][f] = static_cast<char>(learner.rough().is_constant());
      scores[level][f] = score_of(learner.rough(), features, folds[f], options, own);
    }
  });

  // Within a standard error of the best, by how the difference varies from fold to fold.
  const std::vector<Score>& best =
      *std::ranges::min_element(scores, {}, [](const auto& each) { return total_of(each).errors(); });
  for (std::size_t level = 0;; ++level) {
    double sum = 0;
    double squares = 0;
    for (std::size_t f = 0; f < folds.size(); ++f) {
      const double excess =
          static_cast<double>(scores[level][f].errors()) - static_cast<double>(best[f].errors());
      sum += excess;
      squares += excess * excess;
    }
    const bool drops_a_class =
        std::ranges::count(is_constant[level], 1) > std::ranges::count(is_constant.back(), 1);
    if (level + 1 == kLevels.size() || (sum <= std::sqrt(squares) && !drops_a_class))
      return {kLevels.at(level), total_of(scores[level])};
  }
}

}  // namespace feasibly
