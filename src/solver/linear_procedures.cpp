// Exact procedures for conjunctions of linear bounds, and the splitting of disjunctions that both share.

#include <algorithm>
#include <functional>
#include <map>

#include "solver/exact_system.hpp"
#include "solver/procedure.hpp"
#include "solver/simplex.hpp"

namespace feasibly {
namespace {

using Index = NormalForm::Index;

bool simplex_finds_point(const NormalForm& normal, const ExactSystem& system) {
  std::vector<std::pair<const std::vector<NormalForm::Term>*, const Span*>> rows;
  for (const auto& [form, span] : system.forms) rows.emplace_back(&normal.forms[form].terms, &span);
  for (const auto& [terms, span] : system.definitions) rows.emplace_back(&terms, &span);
  // A variable with one value goes into the rows' bounds, which keeps the tableau small.
  std::map<Index, std::size_t> columns;
  for (const auto& [terms, span] : rows) {
    for (const NormalForm::Term& term : *terms) {
      if (system.variables[term.variable].has_room()) columns.emplace(term.variable, columns.size());
    }
  }
  Simplex<Rational, Nudged> simplex;
  simplex.reset(rows.size(), columns.size());
  for (const auto& [variable, column] : columns) {
    const auto& [low, high] = system.variables[variable];
    simplex.variable(column) = {low, high, std::clamp(Nudged(), low, high)};
  }
  std::size_t row = 0;
  for (const auto& [terms, span] : rows) {
    Nudged constant;
    for (const NormalForm::Term& term : *terms) {
      const auto column = columns.find(term.variable);
      if (column == columns.end()) constant += system.variables[term.variable].low * term.coefficient;
      if (column != columns.end()) simplex.at(row, column->second) = term.coefficient;
    }
    simplex.variable(columns.size() + row++) = {span->low - constant, span->high - constant};
  }
  return simplex.solve(std::numeric_limits<std::size_t>::max()) == Answer::satisfiable;
}

// x - y <= c is an edge of weight c from y to x, and a bound on x alone is one between x and the vertex ZERO.
// The bounds can be met just when no cycle is negative. With integer weights, integers meet them.
bool has_no_negative_cycle(const NormalForm& normal, const ExactSystem& system) {
  struct Edge {
    std::size_t from;
    std::size_t to;
    Nudged weight;
  };
  std::vector<Edge> edges;
  const auto add_edges = [&](std::size_t x, std::size_t y, const Span& span) {
    if (span.high.infinity == 0) edges.push_back({y, x, span.high});
    if (span.low.infinity == 0) edges.push_back({x, y, span.low * -1});
  };
  const std::size_t zero = system.variables.size();
  for (std::size_t x = 0; x < zero; ++x) add_edges(x, zero, system.variables[x]);
  for (const auto& [form, span] : system.forms) {
    add_edges(normal.forms[form].terms[0].variable, normal.forms[form].terms[1].variable, span);
  }
  std::vector<Nudged> distances(zero + 1);
  for (std::size_t round = 0; round <= zero + 1; ++round) {
    bool shortened = false;
    for (const Edge& edge : edges) {
      Nudged through = distances[edge.from];
      through += edge.weight;
      if (!(through < distances[edge.to])) continue;
      distances[edge.to] = std::move(through);
      shortened = true;
    }
    if (!shortened) return true;
  }
  return false;
}

// Whether each variable is in a sum with others, or in a nonlinear term.
std::vector<bool> tied_variables(const NormalForm& normal) {
  std::vector<bool> tied(normal.whole.size() + normal.nonlinear.size());
  const auto tie = [&](const NormalForm::Form& form) {
    for (const NormalForm::Term& term : form.terms) tied[term.variable] = true;
  };
  for (const NormalForm::Form& form : normal.forms) {
    if (form.terms.size() > 1) tie(form);
  }
  for (const NormalForm::Nonlinear& term : normal.nonlinear) {
    tie(normal.forms[term.left.form]);
    tie(normal.forms[term.right.form]);
  }
  return tied;
}

class CaseSplitter final : public Procedure {
 public:
  using Test = bool (*)(const NormalForm&, const ExactSystem&);

  CaseSplitter(const Goal& goal, Test is_consistent, std::size_t most_cases)
      : normal_(goal.normal), nodes_(goal.nodes), is_consistent_(is_consistent), most_cases_(most_cases) {}

  Answer check(const Row& row, const Stop& stop) override {
    ExactSystem system;
    for (std::size_t i = 0; i < normal_.whole.size(); ++i) {
      const Interval interval = normal_.whole[i] ? whole_numbers_in(row.exact(i)) : row.exact(i);
      Span& span = system.variables.emplace_back();
      if (interval.low.value) span.tighten(false, interval.low.excluded, *interval.low.value);
      if (interval.high.value) span.tighten(true, interval.high.excluded, *interval.high.value);
      if (span.is_empty()) return Answer::unsatisfiable;
    }
    cases_ = 0;
    if (normal_.nonlinear.empty()) return search(std::move(system), nodes_, {}, stop);
    system.variables.resize(normal_.whole.size() + normal_.nonlinear.size());
    return search_linearised(std::move(system), stop);
  }

 private:
  static Interval whole_numbers_in(Interval interval) {
    for (Interval::End* end : {&interval.low, &interval.high}) {
      if (end->value) *end = {whole_limit(*end->value, end == &interval.high, end->excluded)};
    }
    return interval;
  }

  // Returns false if some bounds leave no value.
  bool impose(const std::vector<Index>& nodes, NormalForm::Demands& demands, ExactSystem& system) const {
    for (const Index node : nodes) normal_.collect(node, demands);
    for (const Index node : demands.bounds) {
      const auto& [form, upper, strict, limit] = normal_.nodes[node].bound;
      const std::vector<NormalForm::Term>& terms = normal_.forms[form].terms;
      Span& span = terms.size() == 1 ? system.variables[terms[0].variable] : system.forms[form];
      span.tighten(upper, strict, limit);
      if (span.is_empty()) return false;
    }
    return true;
  }

  // A guess at a factor can find a completion, but never rule them all out.
  Answer search_linearised(ExactSystem system, const Stop& stop) {
    NormalForm::Demands demands;
    if (!impose(nodes_, demands, system)) return Answer::unsatisfiable;
    for (std::size_t i = 0; i < normal_.whole.size(); ++i) {
      if (is_tied_[i] && normal_.whole[i] && system.variables[i].has_room()) return Answer::unknown;
    }
    for (const int sixty_fourths : {32, 63, 1, 48, 16, 56, 8}) {
      ExactSystem linear = system;
      const Linearised kind = linearise(normal_, Rational(sixty_fourths) / 64, linear);
      const Answer answer =
          kind == Linearised::failed ? Answer::unknown : search(std::move(linear), {}, demands.choices, stop);
      if (kind == Linearised::exactly || answer == Answer::satisfiable) return answer;
    }
    return Answer::unknown;
  }

  Answer search(ExactSystem system, const std::vector<Index>& added, std::vector<Index> choices,
                const Stop& stop) {
    stop.throw_if_requested();
    if (++cases_ > most_cases_) return Answer::unknown;
    NormalForm::Demands demands{.choices = std::move(choices)};
    if (!impose(added, demands, system)) return Answer::unsatisfiable;
    if (!is_consistent_(normal_, system)) return Answer::unsatisfiable;
    if (demands.choices.empty()) return Answer::satisfiable;
    const Index choice = demands.choices.back();
    demands.choices.pop_back();
    for (const Index child : normal_.nodes[choice].children) {
      const Answer answer = search(system, {child}, demands.choices, stop);
      if (answer != Answer::unsatisfiable) return answer;
    }
    return Answer::unsatisfiable;
  }

  const NormalForm& normal_;
  std::vector<Index> nodes_;
  std::vector<bool> is_tied_ = tied_variables(normal_);
  Test is_consistent_;
  std::size_t most_cases_;
  std::size_t cases_ = 0;
};

}  // namespace

bool is_difference_logic(const NormalForm& normal) {
  return normal.nonlinear.empty() && std::ranges::all_of(normal.forms, [&](const NormalForm::Form& form) {
           const auto& terms = form.terms;
           return terms.size() < 2 ||
                  (terms.size() == 2 && terms[0].coefficient == 1 && terms[1].coefficient == -1 &&
                   normal.whole[terms[0].variable] == normal.whole[terms[1].variable]);
         });
}

bool suits_simplex(const NormalForm& normal) {
  const std::vector<bool> tied = tied_variables(normal);
  return normal.nonlinear.empty() && std::ranges::equal(tied, normal.whole, std::not_fn(std::logical_and()));
}

std::unique_ptr<Procedure> make_difference_procedure(const Goal& goal, std::size_t most_cases) {
  return std::make_unique<CaseSplitter>(goal, has_no_negative_cycle, most_cases);
}

std::unique_ptr<Procedure> make_simplex_procedure(const Goal& goal, std::size_t most_cases) {
  return std::make_unique<CaseSplitter>(goal, simplex_finds_point, most_cases);
}

}  // namespace feasibly
