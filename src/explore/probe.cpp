#include "feasibly/probe.hpp"

#include <fmt/format.h>

#include <numeric>
#include <unordered_set>

#include "decide/statistics.hpp"
#include "explore/questions.hpp"
#include "solver/ranges.hpp"
#include "support/text.hpp"
#include "table/csv_writer.hpp"

namespace feasibly {
namespace {

class Prober {
 public:
  Prober(const Oracle& oracle, const Formula& domain, const ProbeOptions& options, const Context& context)
      : oracle_(oracle),
        options_(options),
        context_(context),
        sampler_({with_stated_ranges(domain), domain.constraints}, {}, context),
        label_(Expr::variable(free_name("label", domain.variables), Sort::boolean)),
        purpose_(Expr::variable(free_name("purpose", domain.variables), Sort::category)),
        learning_{.label = label_.name(),
                  .features = options.learning.features,
                  .degree = options.learning.degree,
                  .knowledge = {domain.variables},
                  .errors = Allowance(),
                  .folds = 0,
                  .form = options.learning.form} {
    for (const Variable& variable : domain.variables) learning_.columns.push_back(variable.name);
    const Table header = answered(sampler_.rows_at({}), false, "");
    const Table earlier = options.log == nullptr ? header : options.log->open(header);
    questions_ = rows_where(Expr::member(purpose_, {"learn"}), earlier);
    checks_ = rows_where(Expr::member(purpose_, {"check"}), earlier);
    for (std::size_t row = 0; row < questions_.rows(); ++row) asked_.insert(key_of(questions_, row));
  }

  ProbeResult run() {
    try {
      while (questions_.rows() < options_.questions && ask_questions()) {
      }
      learn_from_answers(Effort::normal);
      const std::size_t missing = options_.check_rows - std::min(options_.check_rows, checks_.rows());
      Random random(scramble(~context_.seed) + checks_.rows());
      ask(sampler_.rows_at(sampler_.draw(missing, random)), "check", checks_);
      const Score score = *check(result_.learned.formula, checks_, {.label = label_}, context_).score;
      if (score.rows() > 0)
        result_.error = Share::of(score.errors() + score.open, score.rows(), options_.confidence);
    } catch (const Stopped&) {
      result_.learned.stopped = true;
      if (result_.learned.status != LearnStatus::found)
        result_.learned.reason = "stopped before a formula was found";
    }
    result_.learned.label.reset();
    return std::move(result_);
  }

 private:
  [[nodiscard]] Table answered(Table rows, bool label, std::string_view purpose) const {
    for (const auto& [column, text] :
         {std::pair<Expr, std::string_view>(label_, label ? "1" : "0"), {purpose_, purpose}}) {
      Column added(column.name());
      while (added.size() < rows.rows()) CellParser().parse_into(text, added);
      rows.columns.push_back(std::move(added));
    }
    return rows;
  }

  [[nodiscard]] std::string key_of(const Table& rows, std::size_t row) const {
    std::string key;
    for (std::size_t i = 0; i < sampler_.variables().size(); ++i) key += csv_cell(rows.columns[i], row) + ',';
    return key;
  }

  void ask(const Table& rows, std::string_view purpose, Table& answers) {
    if (rows.rows() == 0) return;
    std::size_t count = 0;
    const auto mismatch = [&] {
      return MismatchedAnswers(
          fmt::format("the oracle did not give one label for each of its {}", counted(rows.rows(), "row")));
    };
    try {
      oracle_(rows, [&](bool label) {
        if (count == rows.rows()) throw mismatch();
        const Table answer = answered(rows.select({count++}), label, purpose);
        if (options_.log != nullptr) options_.log->add(answer);
        answers.append(answer);
      });
      if (count < rows.rows()) throw mismatch();
    } catch (const MismatchedAnswers&) {
      if (options_.log != nullptr) options_.log->end_batch(false);
      throw;
    }
    if (options_.log != nullptr) options_.log->end_batch(true);
  }

  // Returns false if the domain has no row left to ask about.
  bool ask_questions() {
    const std::size_t asked = questions_.rows();
    const std::size_t batch = std::min(options_.questions - asked,
                                       std::max<std::size_t>(10, options_.questions / (asked == 0 ? 6 : 20)));
    Random random(scramble(context_.seed) + asked);
    Table rows = new_rows(choose_questions(sampler_, committee(), batch, random), batch);
    if (2 * rows.rows() < batch) rows.append(new_rows(sampler_.draw(10000, random), batch - rows.rows()));
    ask(rows, "learn", questions_);
    return rows.rows() > 0;
  }

  Table new_rows(const std::vector<Place>& places, std::size_t most) {
    const Table rows = sampler_.rows_at(places);
    std::vector<std::size_t> fresh;
    for (std::size_t row = 0; row < rows.rows() && fresh.size() < most; ++row) {
      if (asked_.insert(key_of(rows, row)).second) fresh.push_back(row);
    }
    return rows.select(fresh);
  }

  // The formula for all the answers, the one before it, and one of the other form.
  std::vector<Expr> committee() {
    if (questions_.rows() == 0) return {};
    const Expr previous = result_.learned.formula.condition();
    // A small formula is proved minimal sooner than the search gives up on finding a smaller one.
    const bool is_small = result_.learned.cost > 0 && result_.learned.cost <= 4;
    if (!learn_from_answers(is_small ? Effort::normal : Effort::quick)) return {};
    std::vector<Expr> formulas = {result_.learned.formula.condition(), previous};
    if (learning_.errors && learning_.form != Form::linear) {
      LearnOptions other = learning_;
      other.form = result_.learned.form == Form::dnf ? Form::cnf : Form::dnf;
      other.errors.reset();
      formulas.push_back(learn(questions_, other, quiet_context()).formula.condition());
    }
    return formulas;
  }

  [[nodiscard]] Context quiet_context() const {
    return {context_.seed + questions_.rows(), context_.threads, context_.stop};
  }

  // Returns false if they all have one label.
  bool learn_from_answers(Effort effort) {
    constexpr int kLargestExactFormula = 24;
    const std::vector<Truth> labels = evaluate(label_, questions_, context_);
    const Score counts = Score::of(labels, labels);
    if (counts.positives == 0 || counts.negatives == 0) {
      result_.learned = {.status = LearnStatus::found,
                         .formula = Formula::of(Expr::truth(counts.positives > 0)),
                         .minimal = true,
                         .score = counts,
                         .notes = {"every answer was the same"}};
      return false;
    }
    learning_.effort = effort;
    LearnResult result = learn(questions_, learning_, quiet_context());
    if (learning_.errors && !result.stopped &&
        (result.status != LearnStatus::found || result.cost > kLargestExactFormula)) {
      learning_.errors.reset();  // The oracle is noisy, or its boundary is curved.
      result = learn(questions_, learning_, quiet_context());
    }
    if (result.status == LearnStatus::found) result_.learned = std::move(result);
    context_.stop.throw_if_requested();
    if (context_.on_progress)
      context_.on_progress({to_text(result_.learned.formula), result_.learned.cost.get_d()});
    return true;
  }

  const Oracle& oracle_;
  const ProbeOptions& options_;
  const Context& context_;
  Sampler sampler_;
  Expr label_;
  Expr purpose_;
  LearnOptions learning_;
  Table questions_;
  Table checks_;
  std::unordered_set<std::string> asked_;
  ProbeResult result_;
};

}  // namespace

ProbeResult probe(const Oracle& oracle, const Formula& domain, const ProbeOptions& options,
                  const Context& context) {
  if (options.questions == 0) throw InputError("--questions must be at least 1");
  validate(Guarantee{.confidence = options.confidence});
  return Prober(oracle, domain, options, context).run();
}

}  // namespace feasibly
