#include "decide/statistics.hpp"
#include "explore/sampler.hpp"
#include "feasibly/decide.hpp"
#include "feasibly/error.hpp"
#include "feasibly/explore.hpp"
#include "solver/procedure.hpp"
#include "solver/ranges.hpp"

namespace feasibly {
namespace {

Comparison::Point point_in(Solver& solver, const Formula& all, const Coding& coding) {
  Comparison::Point point;
  for (const Variable& variable : all.variables) {
    const Rational value = solver.value_of(coding.lowered(Expr::variable(variable.name, variable.sort)));
    std::string text = to_text(value);
    if (variable.sort == Sort::boolean) text = value == 0 ? "false" : "true";
    if (variable.sort == Sort::category) {
      const std::vector<std::string>& values = coding.values_of(variable.name);
      text = value >= 0 && value < values.size() ? values[value.get_num().get_ui()]
                                                 : coding.other_value_of(variable.name);
    }
    point.emplace_back(variable, text);
  }
  return point;
}

void relate(const Expr& first, const Expr& second, const Formula& domain, const Formula& all,
            const Stop& stop, Comparison& result) {
  const Coding coding(all);
  const auto solver = make_z3_solver(Z3Method::general, SolverOptions().work_limit);
  solver->add(coding.lowered(domain.condition()));
  for (const Variable& variable : all.variables) {
    if (variable.lower || variable.upper)
      solver->add(condition_for(variable, {{variable.lower}, {variable.upper}}));
  }
  if (solver->check(stop) == Answer::unsatisfiable)
    throw InputError("no point is within the knowledge and the bounds, so there is nothing to compare");
  const auto look_for = [&](const Expr& holding, const Expr& failing,
                            std::optional<Comparison::Point>& point) {
    solver->push();
    solver->add(coding.lowered(Expr::make(Op::conjunction, {holding, Expr::make(Op::negation, {failing})})));
    const Answer answer = solver->check(stop);
    if (answer == Answer::satisfiable) point = point_in(*solver, all, coding);
    solver->pop();
    return answer != Answer::unknown;
  };
  const bool knows_first = look_for(first, second, result.only_first);
  if (!look_for(second, first, result.only_second) || !knows_first) return;
  if (result.only_first) {
    result.relation = result.only_second ? Relation::neither : Relation::second_implies_first;
  } else {
    result.relation = result.only_second ? Relation::first_implies_second : Relation::equivalent;
  }
}

}  // namespace

Share Share::of(std::size_t count, std::size_t rows, const Rational& confidence) {
  const Judgement judgement = judge({{count, rows - count}}, {.confidence = confidence});
  return {count, rows, judgement.validity_low, judgement.validity_high};
}

Comparison compare(const Formula& first, const Formula& second, const Formula& domain,
                   const CompareOptions& options, const Context& context) {
  validate(Guarantee{.confidence = options.confidence});
  const Formula all = both(both(domain, first), second);
  Comparison result;
  try {
    relate(first.condition(), second.condition(), domain, all, context.stop, result);
    if (result.relation == Relation::equivalent) {
      result.disagreement = Share{.high = 0};
      return result;
    }
  } catch (const Stopped&) {
    result.relation = Relation::unknown;
  }
  try {
    Formula box{all.variables, domain.constraints};
    box.variables = with_stated_ranges(box);
    const Sampler sampler(box, all, context);
    const Expr agree = Expr::make(Op::equivalence, {first.condition(), second.condition()});
    Random random(context.seed);
    std::size_t differing = 0;
    constexpr std::size_t kBatchRows = 8192;
    for (std::size_t drawn = 0; drawn < options.rows; drawn += kBatchRows) {
      differing +=
          count_of(sampler.truths_at(agree, sampler.draw(std::min(kBatchRows, options.rows - drawn), random)),
                   Truth::no);
    }
    result.disagreement = Share::of(differing, options.rows, (1 + options.confidence) / 2);
  } catch (const std::runtime_error& error) {  // The relation stands without it.
    result.why_no_share = error.what();
  }
  return result;
}

}  // namespace feasibly
