// NULL leaves a comparison unsettled just as a gap does, so a row is true, false or NULL where `check` says
// satisfied, violated or open.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "logic/infix_printer.hpp"
#include "logic/operators.hpp"
#include "output/export/printers.hpp"
#include "support/text.hpp"

namespace feasibly {
namespace {

class SqlPrinter final : public InfixPrinter {
 public:
  explicit SqlPrinter(const std::vector<Variable>& ranges) : ranges_(ranges) {}

  [[nodiscard]] Printed print(const Expr& x) const override {
    if (is_comparison(x.op())) return {comparison(x), Binding::comparison};
    switch (x.op()) {
      case Op::variable: return {doubling_quotes(x.name(), '"'), Binding::atom};
      case Op::number:
        if (decimal_places(x.value())) break;
        return {fmt::format("{}.0/{}", x.value().get_num().get_str(), x.value().get_den().get_str()),
                Binding::product};
      case Op::quotient:
        return {fmt::format("1.0*{}/NULLIF({}, 0)", print_within(x[0], Binding::power), print(x[1]).text),
                Binding::product};
      case Op::power: return print(Expr::make(Op::product, std::vector(exponent_of(x), x[0])));
      case Op::if_then_else:
        return {fmt::format("CASE WHEN {0} THEN {1} WHEN NOT ({0}) THEN {2} END", print(x[0]).text,
                            print(x[1]).text, print(x[2]).text),
                Binding::atom};
      case Op::member:
        return {fmt::format("{} IN ({})", print(x[0]).text, values_of(x)), Binding::comparison};
      case Op::negation: return {"NOT " + print_within(x[0], Binding::atom), Binding::negation};
      case Op::conjunction:
        if (x.operands().empty()) return {"1 = 1", Binding::comparison};
        return {join(x, " AND ", Binding::negation), Binding::conjunction};
      case Op::disjunction:
        if (x.operands().empty()) return {"1 = 0", Binding::comparison};
        return {join(x, " OR ", Binding::negation), Binding::disjunction};
      default: break;
    }
    return InfixPrinter::print(x);
  }

 private:
  static std::string values_of(const Expr& member) {
    std::string text;
    for (const std::string& value : member.values())
      text += (text.empty() ? "" : ", ") + doubling_quotes(value, '\'');
    return text;
  }

  // Roughly how large the numbers in a term get.
  [[nodiscard]] double magnitude(const Expr& x) const {
    if (x.op() == Op::number) return std::abs(x.value().get_d());
    if (x.op() == Op::power) return std::pow(magnitude(x[0]), exponent_of(x));
    if (x.op() == Op::quotient)
      return x[1].op() == Op::number && x[1].value() != 0 ? magnitude(x[0]) / magnitude(x[1]) : 0;
    if (x.op() == Op::variable) {
      const Variable& range = *std::ranges::find(ranges_, x.name(), &Variable::name);
      return std::max(std::abs(range.lower.value_or(0).get_d()), std::abs(range.upper.value_or(0).get_d()));
    }
    double size = x.op() == Op::product ? 1 : 0;
    for (const Expr& operand : x.operands()) {
      if (operand.sort() != Sort::boolean)
        size = x.op() == Op::product ? size * magnitude(operand) : size + magnitude(operand);
    }
    return size;
  }

  // Databases compute in doubles, which would put a row that lies on a boundary on either side of it.
  [[nodiscard]] std::string comparison(const Expr& x) const {
    const std::string left = print_within(x[0], Binding::sum);
    const std::string right = print_within(x[1], Binding::sum);
    const auto is_exact = [](const Expr& side) {
      return side.operands().empty() || side.sort() == Sort::integer;
    };
    const auto has_no_range = [&](const Expr& node) {
      return node.op() == Op::variable && magnitude(node) == 0;
    };
    const double size = magnitude(x) * (std::ranges::any_of(nodes_of(x), has_no_range) ? 100 : 1);
    if ((is_exact(x[0]) && is_exact(x[1])) || !std::isnormal(size))
      return fmt::format("{} {} {}", left, comparison_symbol(x.op()), right);
    const std::string slack = fmt::format("1e{}", static_cast<int>(std::ceil(std::log10(size))) - 15);
    if (x.op() == Op::equal || x.op() == Op::not_equal) {
      return fmt::format("ABS({} - {}) {} {}", left, print_within(x[1], Binding::product),
                         x.op() == Op::equal ? "<=" : ">", slack);
    }
    return fmt::format("{} {} {} {} {}", left, comparison_symbol(x.op()), right,
                       x.op() == Op::less_equal || x.op() == Op::greater ? '+' : '-', slack);
  }

  const std::vector<Variable>& ranges_;
};

}  // namespace

std::string to_sql(const Formula& formula, const std::vector<Variable>& ranges) {
  const Expr condition = monotone(formula.condition());
  const SqlPrinter printer(ranges);
  const bool has_lines = condition.op() == Op::conjunction && !condition.operands().empty();
  return (has_lines ? printer.join(condition, "\nAND ", Binding::negation)
                    : printer.print_within(condition, Binding::negation)) +
         '\n';
}

}  // namespace feasibly
