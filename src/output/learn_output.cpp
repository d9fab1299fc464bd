#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include "feasibly/export.hpp"
#include "feasibly/output.hpp"
#include "output/formats.hpp"
#include "support/text.hpp"

namespace feasibly {
namespace {

constexpr std::array kStatusNames = {"found", "none", "unknown"};
constexpr std::array kFormNames = {"cnf", "dnf", "linear", "auto"};

std::string minimality(const LearnResult& result, const LearnOptions& options) {
  if (options.max_clauses && options.max_inequalities) return result.minimal ? ", proved minimal" : "";
  std::string_view measure = "cost";
  if (options.max_clauses) measure = "inequalities";
  if (options.max_inequalities) measure = "clauses";
  if (result.minimal) {
    return measure == "cost" ? ", proved minimal"
                             : fmt::format(", proved the fewest {} within --shape", measure);
  }
  return fmt::format(", not proved minimal ({} {}, lower bound {})", measure, to_text(result.cost),
                     to_text(result.lower_bound));
}

std::string size_text(const LearnResult& result, const LearnOptions& options) {
  const auto clauses = static_cast<std::size_t>(result.clauses);
  std::string text = counted(clauses, result.form == Form::dnf ? "rule" : "clause");
  if (options.positive_only) text = counted(result.form == Form::dnf ? clauses : 1, "region");
  text += ", " + counted(static_cast<std::size_t>(result.inequalities), "inequality", "inequalities");
  if (options.positive_only || options.cautious)
    return text + " and " + counted(static_cast<std::size_t>(result.bounds), "bound");
  return text + minimality(result, options);
}

std::string fit_text(const LearnResult& result) {
  const Score& score = result.score;
  std::string text = fmt::format("fits all {}", counted(score.rows(), "row"));
  if (score.errors() + score.open > 0)
    text = fmt::format("fits {} of {}", with_commas(score.rows() - score.errors() - score.open),
                       counted(score.rows(), "row"));
  if (score.open > 0) text += fmt::format(", and leaves {} with gaps open", with_commas(score.open));
  return text + (result.stopped ? "; stopped early" : "");
}

std::string exceptions_text(const LearnResult& result) {
  if (result.exceptions.empty()) return "";
  std::vector<std::size_t> lines;
  for (const Exception& exception : result.exceptions | std::views::take(kErrorLinesShown))
    lines.push_back(exception.line);
  return fmt::format("{}: {}\n", counted(result.exceptions.size(), "exception"),
                     errors_text(result.score, lines, result.line_unit));
}

std::string score_text(const std::optional<Score>& score, std::string_view kind) {
  if (!score) return "";
  const std::string rows = counted(score->rows(), fmt::format("{} row", kind));
  const std::string open = score->open > 0 ? fmt::format("; {} left open", with_commas(score->open)) : "";
  if (score->negatives == 0)
    return fmt::format("on {}: {} kept{}\n", rows, percent_of(score->rows() - score->errors(), score->rows()),
                       open);
  return fmt::format("on {}: {} wrong; accepts {} of the negatives, rejects {} of the positives{}\n", rows,
                     percent_of(score->errors(), score->rows()),
                     percent_of(score->false_accepts, score->negatives),
                     percent_of(score->false_rejects, score->positives), open);
}

Json score_json(const std::optional<Score>& score) {
  if (!score) return {};
  return {{"rows", score->rows()},
          {"positives", score->positives},
          {"negatives", score->negatives},
          {"errors", score->errors()},
          {"false_accepts", score->false_accepts},
          {"false_rejects", score->false_rejects},
          {"open", score->open},
          {"error_rate", static_cast<double>(score->errors()) /
                             static_cast<double>(std::max<std::size_t>(score->rows(), 1))}};
}

}  // namespace

std::string to_text(const LearnResult& result, const LearnOptions& options) {
  if (result.status != LearnStatus::found)
    return fmt::format("{}: {}\n", name_in(kStatusNames, result.status), result.reason);
  return fmt::format("{}{}{}; {}\n{}{}{}",
                     result.label || !options.positive_only ? "" : "# true means like the rows\n",
                     export_formulas({{.formula = result.formula, .label = result.label}}),
                     size_text(result, options), fit_text(result), exceptions_text(result),
                     score_text(result.held_out, "held-out"), score_text(result.test, "test"));
}

std::string exceptions_to_csv(const LearnResult& result, const Table& table) {
  std::string text = table.origins.unit + ",exception";
  for (const Column& column : table.columns) text += "," + csv_field(column.name());
  std::size_t row = 0;
  for (const auto& [line, label] : result.exceptions) {
    while (table.origins.line(row) < line) ++row;
    text += fmt::format("\n{},wrongly {}", line, label ? "rejected" : "accepted");
    for (const Column& column : table.columns) text += "," + csv_cell(column, row);
  }
  return text + '\n';
}

std::string to_json(const LearnResult& result) {
  constexpr std::size_t kListed = 100;
  Json lines = Json::array();
  for (std::size_t i = 0; i < std::min(kListed, result.exceptions.size()); ++i)
    lines.push_back(result.exceptions[i].line);
  const auto if_found = [&](const Json& value) {
    return result.status == LearnStatus::found ? value : Json();
  };
  return dumped({
      {"status", name_in(kStatusNames, result.status)},
      {"formula", if_found(to_text(result.formula))},
      {"label", result.label ? Json(to_text(*result.label)) : Json()},
      {"form", name_in(kFormNames, result.form)},
      {"clauses", if_found(result.clauses)},
      {"inequalities", if_found(result.inequalities)},
      {"bounds", if_found(result.bounds)},
      {"cost", if_found(to_json_number(result.cost))},
      {"minimal", result.minimal},
      {"lower_bound", result.status == LearnStatus::none ? Json() : to_json_number(result.lower_bound)},
      {"rows", result.score.rows()},
      {"errors", if_found(result.score.errors())},
      {"false_accepts", if_found(result.score.false_accepts)},
      {"false_rejects", if_found(result.score.false_rejects)},
      {"open", if_found(result.score.open)},
      {"exceptions", if_found(lines)},
      {"held_out", score_json(result.held_out)},
      {"test", score_json(result.test)},
      {"outside_domain", result.outside_domain},
      {"unlabelled_rows", result.unlabelled_rows},
      {"incomplete_rows", result.incomplete_rows},
      {"encoded_rows", result.encoded_rows},
      {"stopped", result.stopped},
      {"reason", result.reason.empty() ? Json() : Json(result.reason)},
  });
}

}  // namespace feasibly
