#include "solver/z3/z3_solver.hpp"

#include <algorithm>
#include <unordered_map>

#include "logic/operators.hpp"

namespace feasibly {
namespace {

class ArithmeticSolver final : public Z3Solver {
 public:
  ArithmeticSolver(z3::solver (*make_solver)(z3::context&), std::uint64_t work_limit)
      : Z3Solver(make_solver, work_limit) {}

 private:
  z3::expr as_real(const z3::expr& term) {
    if (!term.is_int()) return term;
    return term.is_numeral() ? context().real_val(Z3_get_numeral_string(context(), term)) : z3::to_real(term);
  }

  Translated translate_arithmetic(const Expr& expr, std::vector<Translated> operands) override {
    const Op op = expr.op();
    const z3::sort sort = expr.sort() == Sort::integer ? context().int_sort() : context().real_sort();
    if (op == Op::variable) return {context().constant(expr.name().c_str(), sort)};
    if (op == Op::number)
      return {z3::to_expr(context(), Z3_mk_numeral(context(), expr.value().get_str().c_str(), sort))};
    if (op == Op::power) operands.assign(exponent_of(expr), Translated(operands[0]));
    // Integers stay integers where they can, since Z3 has stronger methods for them.
    const bool real = op == Op::quotient ||
                      std::ranges::any_of(operands, [](const Translated& x) { return x.value.is_real(); });
    z3::expr_vector x(context());
    for (const Translated& operand : operands) x.push_back(real ? as_real(operand.value) : operand.value);
    switch (op) {
      case Op::if_then_else: return {z3::ite(x[0], x[1], x[2])};
      case Op::sum: return {z3::sum(x)};
      case Op::minus: return {-x[0]};
      case Op::quotient: return {x[0] / x[1]};
      case Op::power:
      case Op::product:
        return {z3::to_expr(context(), Z3_mk_mul(context(), x.size(), z3::array<Z3_ast>(x).ptr()))};
      default: return {compare(op, x[0], x[1])};
    }
  }
};

}  // namespace

Z3Solver::Z3Solver(z3::solver (*make_solver)(z3::context&), std::uint64_t work_limit)
    : solver_(make_solver(context_)) {
  solver_.set("ctrl_c", false);  // Or Z3 takes over SIGINT during a check.
  solver_.set("rlimit", static_cast<unsigned>(
                            std::min<std::uint64_t>(work_limit, std::numeric_limits<unsigned>::max())));
}

z3::expr Z3Solver::compare(Op op, const z3::expr& left, const z3::expr& right) {
  switch (op) {
    case Op::less: return left < right;
    case Op::less_equal: return left <= right;
    case Op::equal: return left == right;
    case Op::not_equal: return left != right;
    case Op::greater_equal: return left >= right;
    default: return left > right;
  }
}

z3::expr Z3Solver::translate_logic(const Expr& expr, const std::vector<Translated>& operands) {
  z3::expr_vector x(context_);
  for (const Translated& operand : operands) x.push_back(operand.value);
  switch (expr.op()) {
    case Op::variable: return context_.bool_const(expr.name().c_str());
    case Op::if_then_else: return z3::ite(x[0], x[1], x[2]);
    case Op::negation: return !x[0];
    case Op::conjunction: return z3::mk_and(x);
    case Op::disjunction: return z3::mk_or(x);
    case Op::implication: return z3::implies(x[0], x[1]);
    case Op::equivalence: return x[0] == x[1];
    default: throw std::logic_error("a category reached the solver");
  }
}

z3::expr Z3Solver::translate(const Expr& expr) {
  std::unordered_map<const void*, Translated> done;
  for (const Expr& node : nodes_of(expr)) {
    std::vector<Translated> operands;
    for (const Expr& operand : node.operands()) operands.push_back(done.at(operand.identity()));
    const bool logical = node.sort() == Sort::boolean && !is_comparison(node.op());
    const auto varies = [](const Expr& operand) { return operand.op() != Op::number; };
    if (node.op() == Op::power || (node.op() == Op::quotient && varies(node[1])) ||
        (node.op() == Op::product && std::ranges::count_if(node.operands(), varies) > 1))
      trusts_models_ = false;
    done.emplace(node.identity(), logical ? Translated{translate_logic(node, operands)}
                                          : translate_arithmetic(node, std::move(operands)));
  }
  return done.at(expr.identity()).value;
}

void Z3Solver::add(const Expr& condition) {
  solver_.add(translate(condition));
}

// On nonlinear integers, Z3 5.1 now and then gives a model that breaks an assertion.
bool Z3Solver::model_holds() {
  return !solver_.get_model().eval(z3::mk_and(solver_.assertions()), true).is_false();
}

// An interrupted context may throw from any later call, so a stop ends the work here.
Answer Z3Solver::check(const Stop& stop) {
  stop.throw_if_requested();
  z3::check_result result = z3::unknown;
  try {
    const Interrupter::Watch watch = interrupter_.watch(stop);
    result = solver_.check();
    if (result == z3::sat && !trusts_models_ && !model_holds()) result = z3::unknown;
  } catch (const z3::exception&) {  // A limit, or a formula beyond the tactic.
    result = z3::unknown;
  }
  stop.throw_if_requested();
  if (result == z3::unknown) return Answer::unknown;
  return result == z3::sat ? Answer::satisfiable : Answer::unsatisfiable;
}

Rational Z3Solver::value_of(const Expr& variable) {
  constexpr unsigned kDigits = 12;
  const z3::expr term = translate(variable);
  z3::expr value = solver_.get_model().eval(term.is_bv() ? z3::bv2int(term, true) : term, true);
  if (value.is_bool()) return value.is_true() ? 1 : 0;
  if (value.is_algebraic()) value = value.algebraic_lower(kDigits);
  return Rational(Z3_get_numeral_string(context_, value), 10);
}

std::unique_ptr<Solver> make_z3_solver(Z3Method method, std::uint64_t work_limit) {
  z3::solver (*make_solver)(z3::context&) = [](z3::context& c) { return z3::solver(c); };
  if (method == Z3Method::linear_reals) make_solver = [](z3::context& c) { return z3::solver(c, "QF_LRA"); };
  if (method == Z3Method::nonlinear_reals)
    make_solver = [](z3::context& c) { return z3::tactic(c, "qfnra-nlsat").mk_solver(); };
  return std::make_unique<ArithmeticSolver>(make_solver, work_limit);
}

}  // namespace feasibly
