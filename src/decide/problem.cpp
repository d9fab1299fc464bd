#include "decide/problem.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_set>

#include "feasibly/error.hpp"
#include "logic/smtlib_printer.hpp"
#include "solver/ranges.hpp"
#include "support/text.hpp"
#include "table/keys.hpp"

namespace feasibly {
namespace {

void require_column(const Variable& variable, const Table& header) {
  try {
    static_cast<void>(header.column(variable.name));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} A variable that no column holds must be declared, as in `{} {}`.",
                                 error.what(), to_text(variable.sort),
                                 to_text(Expr::variable(variable.name, variable.sort))));
  }
}

bool divides_by_variable(const Expr& node) {
  return node.op() == Op::quotient && (node[1].op() != Op::number || node[1].value() == 0);
}

// The names in each conjunct. Quotients share the empty name, since x/0 is one unspecified function.
void list_names(const Expr& condition, std::vector<std::set<std::string>>& by_conjunct) {
  if (condition.op() == Op::conjunction) {
    for (const Expr& part : condition.operands()) list_names(part, by_conjunct);
    return;
  }
  std::set<std::string>& names = by_conjunct.emplace_back();
  for (const Expr& node : nodes_of(condition)) {
    if (node.op() == Op::variable || divides_by_variable(node)) names.insert(node.name());
  }
}

std::vector<std::size_t> linked_variables(const std::vector<Variable>& variables, const Expr& knowledge,
                                          const Expr& query) {
  std::vector<std::set<std::string>> waiting;
  list_names(Expr::make(Op::negation, {query}), waiting);
  std::set<std::string> reached = waiting[0];
  list_names(knowledge, waiting);
  const auto join = [&](const std::set<std::string>& names) {
    if (std::ranges::none_of(names, [&](const std::string& name) { return reached.contains(name); }))
      return false;
    reached.insert(names.begin(), names.end());
    return true;
  };
  while (std::erase_if(waiting, join) > 0) {
  }
  std::vector<std::size_t> linked;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    if (reached.contains(variables[i].name)) linked.push_back(i);
  }
  return linked;
}

std::string_view what_it_takes(Method method) {
  switch (method) {
    case Method::difference:
      return "difference takes only bounds on x and on x - y, with x and y both integers or both reals";
    case Method::simplex: return "simplex takes only linear constraints in which an integer stands alone";
    case Method::nonlinear: return "nonlinear takes only reals and Booleans";
    case Method::bitblast:
      return "bitblast takes only Booleans and integers that the knowledge bounds, and divides only by "
             "constants";
    default: return "groebner takes no `if` within a term";
  }
}

}  // namespace

Problem::Problem(const Formula& knowledge, const Formula& queries, const Table& header, SolverOptions solver)
    : Problem(both(knowledge, queries), knowledge, queries, header, std::move(solver)) {}

Problem::Problem(const Formula& all, const Formula& knowledge, const Formula& queries, const Table& header,
                 SolverOptions solver)
    : options_(std::move(solver)), coding_(all), stated_(knowledge.constraints) {
  std::unordered_set<std::string> used;
  for (const Expr& node : nodes_of(all.condition())) {
    if (node.op() == Op::variable) used.insert(node.name());
  }
  for (const Variable& variable : all.variables) {
    if (!variable.declared) require_column(variable, header);
    const Expr range = condition_for(variable, {{variable.lower}, {variable.upper}});
    if (variable.lower || variable.upper) stated_.push_back(range);
    if (!used.contains(variable.name) && !variable.lower && !variable.upper && variable.sort != Sort::integer)
      continue;
    variables_.push_back({variable.name, variable.sort == Sort::category ? Sort::integer : variable.sort});
  }
  knowledge_ = lowered(Expr::make(Op::conjunction, stated_));
  std::vector<Expr> roots = {knowledge_};
  for (const Expr& query : queries.constraints) {
    roots.push_back(queries_.emplace_back(lowered(query)));
    roots.push_back(Expr::make(Op::negation, {queries_.back()}));
    linked_.push_back(linked_variables(variables_, knowledge_, queries_.back()));
  }
  normal_ = NormalForm::of(variables_, roots);
  choose_methods();
}

Expr Problem::stating(std::size_t variable, const Rational& value) const {
  const std::string& name = variables_[variable].name;
  if (coding_.sort_of(name) != Sort::category)
    return condition_for(variables_[variable], Interval::point(value));
  const std::vector<std::string>& values = coding_.values_of(name);
  const Expr category = Expr::variable(name, Sort::category);
  if (value < 0 || value >= values.size()) return negated(Expr::member(category, values));
  return Expr::member(category, {values[value.get_num().get_ui()]});
}

Formula Problem::everything() const {
  Formula all{.variables = variables_, .constraints = queries_};
  all.constraints.push_back(knowledge_);
  return all;
}

// The largest size that the knowledge allows each variable, if all are bounded integers or Booleans.
std::optional<std::map<std::string, mpz_class>> Problem::integer_sizes() const {
  if (std::ranges::any_of(nodes_of(everything().condition()), divides_by_variable)) return std::nullopt;
  std::map<std::string, mpz_class> sizes;
  for (const Variable& variable : with_stated_ranges({variables_, Formula::of(knowledge_).constraints})) {
    const std::string& name = variable.name;
    const Sort sort = coding_.sort_of(name);
    if (sort == Sort::category) sizes[name] = coding_.values_of(name).size();
    if (sort == Sort::category || sort == Sort::boolean) continue;
    if (sort == Sort::real || !variable.lower || !variable.upper) return std::nullopt;
    sizes[name] = std::max<Rational>(abs(*variable.lower), abs(*variable.upper));
  }
  return sizes;
}

bool Problem::suits(Method method) const {
  switch (method) {
    case Method::difference: return normal_ && is_difference_logic(*normal_);
    case Method::simplex: return normal_ && suits_simplex(*normal_);
    case Method::groebner: return normal_.has_value();
    case Method::bitblast: return integer_sizes().has_value();
    case Method::nonlinear: return std::ranges::count(variables_, Sort::integer, &Variable::sort) == 0;
    default: return true;
  }
}

void Problem::choose_methods() {
  const Method chosen = options_.method;
  if (!options_.command.empty()) {
    if (chosen != Method::automatic && chosen != Method::smt)
      throw InputError("--solver-command takes the place of --solver");
    methods_ = {options_.method = Method::smt};
    return;
  }
  if (!suits(chosen)) throw InputError(fmt::format("--solver {}", what_it_takes(chosen)));
  if (chosen != Method::automatic) methods_ = {chosen};
  if (chosen != Method::automatic && chosen != Method::groebner) return;

  if (smtlib_logic(everything()).starts_with("QF_N")) {
    if (methods_.empty() && normal_) {
      methods_.push_back(Method::simplex);
      if (has_polynomial_equations(*normal_)) methods_.push_back(Method::groebner);
    }
    if (suits(Method::nonlinear)) methods_.push_back(Method::nonlinear);
    if (suits(Method::bitblast)) methods_.push_back(Method::bitblast);
  } else if (suits(Method::simplex)) {
    // Where both apply, the simplex gains more from the row's known values.
    methods_.push_back(Method::simplex);
  } else if (suits(Method::difference)) {
    methods_.push_back(Method::difference);
  }
  methods_.push_back(Method::smt);
}

std::unique_ptr<Solver> Problem::make_solver() const {
  if (!options_.command.empty())
    return make_external_solver(options_.command, smtlib_logic(everything()), options_.work_limit);
  const bool nonlinear = std::ranges::count(methods_, Method::nonlinear) > 0;
  return make_z3_solver(nonlinear ? Z3Method::nonlinear_reals : Z3Method::general, options_.work_limit);
}

std::unique_ptr<Procedure> Problem::make_procedure(Method method, std::size_t query, bool positive) const {
  // Splitting cases learns nothing, so it soon hands over if there is a solver to hand over to.
  constexpr std::size_t kCasesBeforeSmt = 64;
  constexpr std::uint64_t kWorkPerCase = 500;
  const auto goal = [&] {
    return Goal{*normal_, {normal_->roots[0], normal_->roots[2 * query + (positive ? 1 : 2)]}};
  };
  const std::size_t cases = method == methods_.back() ? options_.work_limit / kWorkPerCase : kCasesBeforeSmt;
  if (method == Method::difference) return make_difference_procedure(goal(), cases);
  if (method == Method::simplex) return make_simplex_procedure(goal(), cases);
  if (method == Method::groebner) return make_groebner_procedure(goal());
  std::unique_ptr<Solver> solver;
  if (method == Method::bitblast) {
    solver = make_bit_blaster(*integer_sizes(), options_.work_limit);
  } else if (method == Method::smt && options_.command.empty()) {
    solver = make_z3_solver(Z3Method::general, options_.work_limit);
  } else {
    solver = make_solver();
  }
  const Expr asked = positive ? queries_[query] : Expr::make(Op::negation, {queries_[query]});
  return make_smt_procedure(std::move(solver), variables_, Expr::make(Op::conjunction, {knowledge_, asked}));
}

Problem::Columns::Columns(const Problem& problem, const Table& batch) {
  for (const Variable& variable : problem.variables_) {
    const Sort sort = problem.coding_.sort_of(variable.name);
    columns_.push_back(batch.find(variable.name) == nullptr ? nullptr
                                                            : &column_for({variable.name, sort}, batch));
    if (sort != Sort::category || columns_.back() == nullptr) continue;
    // A value that no formula mentions gets the code -1.
    const Keys keys = keys_of(*columns_.back());
    std::vector<double> codes;
    for (const std::string& name : keys.names) {
      const std::size_t code = problem.coding_.code_of(variable.name, name);
      const double known =
          code < problem.coding_.values_of(variable.name).size() ? static_cast<double>(code) : -1;
      codes.push_back(name.empty() ? std::nan("") : known);
    }
    Column& column = codes_.emplace_back(variable.name);
    for (const std::size_t key : keys.by_row) column.push_number(codes[key]);
    columns_.back() = &column;
  }
}

}  // namespace feasibly
