// A gap becomes NaN or None, on which every atom is false. So the function is true just where the row settles
// that the formula holds.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "logic/infix_printer.hpp"
#include "output/export/printers.hpp"
#include "support/text.hpp"
#include "table/cell_words.hpp"

namespace feasibly {
namespace {

constexpr std::string_view kPreamble = R"(from fractions import Fraction as F

NAN = float("nan")


def _text(cell):
    text = str(cell).strip()
    return None if text.lower() in ["", "none", {}] else text


def _number(cell):
    text = _text(cell)
    if text is None:
        return NAN
    truths = dict.fromkeys([{}], 1) | dict.fromkeys([{}], 0)
    return F(truths.get(text.lower(), text))


def _truth(cell):
    return None if _text(cell) is None else {{0: False, 1: True}}[_number(cell)]
)";

constexpr std::string_view kCategory = R"(

def _category(cell):
    try:
        return _text(cell) and F(_text(cell))
    except (ValueError, ZeroDivisionError):
        return _text(cell)
)";

constexpr std::string_view kOver = R"(

def _over(dividend, divisor):
    return F(1) * dividend / divisor if divisor else NAN
)";

bool is_python_word(const std::string& name) {
  constexpr std::string_view kWords =
      " F NAN row bool False None True and as assert async await break class continue def del elif else "
      "except finally for "
      "from global if import in is lambda nonlocal not or pass raise return try while with yield ";
  return kWords.find(" " + name + " ") != std::string_view::npos;
}

class PythonPrinter final : public InfixPrinter {
 public:
  explicit PythonPrinter(const std::vector<Variable>& variables)
      : names(identifiers_for(variables, is_python_word)) {}

  [[nodiscard]] Printed print(const Expr& x) const override {
    const auto side = [&](std::size_t i) { return print_within(x[i], Binding::sum); };
    switch (x.op()) {
      case Op::variable: return {names.at(x.name()), Binding::atom};
      case Op::number:
        if (x.value().get_den() == 1)
          return {to_plain_text(x.value()), x.value() < 0 ? Binding::sign : Binding::atom};
        return {fmt::format("{}F(\"{}\")", x.value() < 0 ? "-" : "", to_text(abs(x.value()))),
                x.value() < 0 ? Binding::sign : Binding::atom};
      case Op::quotient: return {fmt::format("_over({}, {})", side(0), side(1)), Binding::atom};
      case Op::power: return {join(x, "**", Binding::atom), Binding::power};
      case Op::if_then_else:
        return {fmt::format("{} if {} else {} if {} else NAN", side(1), print(x[0]).text, side(2),
                            print(negated(x[0])).text),
                Binding::any};
      case Op::equal: return {join(x, " == ", Binding::sum), Binding::comparison};
      case Op::not_equal:
        return {fmt::format("{0} < {1} or {0} > {1}", side(0), side(1)), Binding::disjunction};
      case Op::member: return {fmt::format("{} in [{}]", side(0), values_of(x)), Binding::comparison};
      case Op::negation:
        if (x[0].op() == Op::variable) return {side(0) + " is False", Binding::comparison};
        return {fmt::format("{} not in [None, {}]", print(x[0][0]).text, values_of(x[0])),
                Binding::comparison};
      default: break;
    }
    if (x.operands().empty()) return {x.op() == Op::conjunction ? "True" : "False", Binding::atom};
    return InfixPrinter::print(x);
  }

  std::map<std::string, std::string> names;

 private:
  static std::string values_of(const Expr& member) {
    std::string text;
    for (const std::string& value : member.values()) {
      text += text.empty() ? "" : ", ";
      text += parse_decimal(value) ? "F(" + quote(value) + ")" : quote(value);
    }
    return text;
  }
};

}  // namespace

std::string to_python(const Formula& formula) {
  const Formula used = Formula::of(monotone(formula.condition()));
  const PythonPrinter printer(used.variables);
  std::string body;
  for (const Variable& variable : used.variables) {
    std::string_view reader = variable.sort == Sort::boolean ? "_truth" : "_number";
    if (variable.sort == Sort::category) reader = "_category";
    body +=
        fmt::format("    {} = {}(row[{}])\n", printer.names.at(variable.name), reader, quote(variable.name));
  }
  body += "    return bool(\n        ";
  body += used.constraints.size() < 2 ? printer.print(used.condition()).text
                                      : printer.join(used.condition(), "\n        and ", Binding::negation);
  const auto if_called = [&](std::string_view name, std::string_view code) {
    return body.find(name) == std::string::npos ? "" : code;
  };
  const auto listed = [](const auto& words) { return fmt::format("{:?}", fmt::join(words, ", ")); };
  const std::string preamble =
      fmt::format(kPreamble, listed(kGapWords), listed(kTrueWords), listed(kFalseWords));
  return fmt::format(R"({}{}{}

def feasible(row):
    """Whether the formula certainly holds on a mapping from column names to cells, in exact arithmetic."""
{}
    )
)",
                     preamble, if_called("_category(", kCategory), if_called("_over(", kOver), body);
}

}  // namespace feasibly
