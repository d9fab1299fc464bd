#include <fmt/format.h>

#include <array>
#include <set>

#include "feasibly/error.hpp"
#include "logic/operators.hpp"
#include "output/export/printers.hpp"
#include "support/text.hpp"

namespace feasibly {
namespace {

// In these languages a declared range can only be a constraint.
Formula with_ranges_as_constraints(Formula formula) {
  for (const Variable& variable : formula.variables)
    add_range(variable, Expr::variable(variable.name, variable.sort), formula.constraints);
  return formula;
}

Commented printed(const Formula& formula, const std::vector<Model>& models, const ExportOptions& options) {
  switch (options.format) {
    case ExportFormat::text: return {.text = to_text(formula) + '\n'};
    case ExportFormat::smt2: return {.text = to_smtlib(formula)};
    case ExportFormat::python: return {.text = to_python(with_ranges_as_constraints(formula))};
    case ExportFormat::sql:
      return {.text = to_sql(with_ranges_as_constraints(formula),
                             domain_of(models, options.knowledge).variables)};
    default: return to_milp({domain_of(models, options.knowledge).variables, formula.constraints}, options);
  }
}

// Each run of other characters becomes one underscore, unless it is at an end.
std::string plain_stem(const std::string& name) {
  constexpr std::size_t kLongest = 60;
  std::string stem;
  for (const char c : name.substr(0, kLongest)) {
    const bool is_plain = is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    if (is_plain || (!stem.empty() && stem.back() != '_')) stem += is_plain ? c : '_';
  }
  if (stem.ends_with('_') && !name.ends_with('_')) stem.pop_back();
  return stem;
}

// Each `<->` and `if` is written with two copies of its parts, and nothing is shared.
void require_printable(const Expr& condition) {
  constexpr double kMostNodes = 2e6;
  std::unordered_map<const void*, double> sizes;
  for (const Expr& node : nodes_of(condition)) {
    double size = 1;
    for (const Expr& operand : node.operands())
      size +=
          sizes[operand.identity()] * (node.op() == Op::equivalence || node.op() == Op::if_then_else ? 2 : 1);
    if (size > kMostNodes)
      throw InputError("the formula is too large to write as Python or SQL. SMT-LIB takes it.");
    sizes[node.identity()] = size;
  }
}

}  // namespace

std::map<std::string, std::string> identifiers_for(
    const std::vector<Variable>& variables, const std::function<bool(const std::string&)>& is_reserved) {
  std::map<std::string, std::string> identifiers;
  std::set<std::string> taken;
  for (const bool unchanged : {true, false}) {  // A name that needs no change keeps it.
    for (const Variable& variable : variables) {
      std::string stem = plain_stem(variable.name);
      if (stem.empty() || is_digit(stem[0]) || is_reserved(stem)) stem.insert(0, "v_");
      if ((stem == variable.name) != unchanged) continue;
      std::string identifier = stem;
      for (int copy = 2; !taken.insert(identifier).second; ++copy)
        identifier = fmt::format("{}_{}", stem, copy);
      identifiers[variable.name] = identifier;
    }
  }
  return identifiers;
}

Expr monotone(const Expr& condition) {
  require_printable(condition);
  const auto either = [](const Expr& test, const Expr& if_true, const Expr& if_false) {
    return Expr::make(Op::disjunction, {Expr::make(Op::conjunction, {test, if_true}),
                                        Expr::make(Op::conjunction, {negated(test), if_false})});
  };
  return rewritten(condition, [&](const Expr& node) {
    switch (node.op()) {
      case Op::negation: return negated(node[0]);
      case Op::implication: return Expr::make(Op::disjunction, {negated(node[0]), node[1]});
      case Op::equivalence: return either(node[0], node[1], negated(node[1]));
      case Op::if_then_else:
        if (node.sort() != Sort::boolean) return node;
        return Expr::make(Op::disjunction, {either(node[0], node[1], node[2]),
                                            Expr::make(Op::conjunction, {node[1], node[2]})});
      default: return node;
    }
  });
}

std::string export_formulas(const std::vector<Model>& models, const ExportOptions& options) {
  if (options.objective && options.format != ExportFormat::lp && options.format != ExportFormat::mps)
    throw InputError("--minimize and --maximize go with --to lp or --to mps");
  Formula all = options.knowledge;
  std::vector<Expr> meanings;
  for (const Model& model : models) {
    Formula part = model.formula;
    if (options.negate) part.constraints = Formula::of(negated(part.condition())).constraints;
    all.conjoin(model.knowledge);
    all.conjoin(part);
    if (model.label) meanings.push_back(options.negate ? negated(*model.label) : *model.label);
  }
  auto [comments, text] = printed(all, models, options);
  if (!meanings.empty()) {
    comments.insert(comments.begin(),
                    "true means " + to_text(Expr::make(Op::conjunction, meanings)) +
                        (meanings.size() < models.size() ? ", and that the other formulas hold" : ""));
  }
  constexpr std::array kCommentMarks = {"#", ";", "\\", "*", "#", "--"};
  std::string heading;
  for (std::string& comment : comments) {
    // Python takes "coding:" in a file's first comments for the name of its encoding.
    for (std::size_t at = 0;
         options.format == ExportFormat::python && (at = comment.find("coding", at)) != std::string::npos;
         at += 6) {
      if (comment.find_first_of(":=", at) == at + 6) comment.insert(at + 6, " ");
    }
    heading += fmt::format("{} {}\n", kCommentMarks.at(static_cast<std::size_t>(options.format)), comment);
  }
  return heading + text;
}

}  // namespace feasibly
