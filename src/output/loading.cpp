// Formulas as users give them: as text, or as a file of any kind.

#include <algorithm>
#include <filesystem>

#include "feasibly/model.hpp"
#include "feasibly/smtlib.hpp"
#include "solver/ranges.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace feasibly {
namespace {

bool looks_like_file_name(const std::string& text) {
  const std::string ending = lower_case(std::filesystem::path(text).extension().string());
  return (ending == ".json" || ending == ".smt2" || ending == ".txt") &&
         text.find_first_of("<>=`") == std::string::npos;
}

}  // namespace

Model load_formula(const std::string& path_or_text, const std::vector<Variable>& known) {
  if (path_or_text.starts_with('{')) return parse_model(path_or_text);
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::status(path_or_text, ignored);
  const bool is_file = std::filesystem::exists(status) && !std::filesystem::is_directory(status);
  if (!is_file && !looks_like_file_name(path_or_text))
    return {.formula = parse_formula(path_or_text, "formula", known)};
  const std::string text = read_text_file(path_or_text);
  // No formula in the text syntax starts with a brace, so a model may have any name.
  if (lower_case(path_or_text).ends_with(".json") || trim(text).starts_with('{'))
    return parse_model(text, path_or_text);
  if (lower_case(path_or_text).ends_with(".smt2"))
    return {.formula = parse_smtlib(text, path_or_text, known)};
  return {.formula = parse_formula(text, path_or_text, known)};
}

Formula load_knowledge(const std::vector<std::string>& paths_or_texts) {
  Formula knowledge;
  for (const std::string& part : paths_or_texts) {
    const Model model = load_formula(part, knowledge.variables);
    knowledge.conjoin(model.knowledge);
    knowledge.conjoin(model.formula);
  }
  return knowledge;
}

Formula domain_of(const std::vector<Model>& models, const Formula& knowledge) {
  Formula domain;
  Formula trained;
  for (const Model& model : models) {
    domain.conjoin({.variables = model.formula.variables});
    domain.conjoin(model.knowledge);
    for (const ColumnRange& range : model.training_ranges) {
      trained.conjoin({.variables = {{.name = range.column, .lower = range.least, .upper = range.greatest}}});
    }
  }
  domain.conjoin(knowledge);
  for (const Variable& column : trained.variables) {
    if (std::ranges::count(domain.variables, column.name, &Variable::name) == 0)
      domain.variables.push_back({column.name});
  }
  domain.variables = with_stated_ranges(domain);
  fill_ranges(domain.variables, trained.variables);
  return domain;
}

}  // namespace feasibly
