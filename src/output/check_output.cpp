#include <fmt/format.h>

#include <array>

#include "feasibly/output.hpp"
#include "output/formats.hpp"
#include "support/text.hpp"

namespace feasibly {
namespace {

constexpr std::array kTruthNames = {"violated", "open", "satisfied"};
constexpr std::array kLabelNames = {"false", "", "true"};

std::string score_text(const CheckReport& report, const Score& score) {
  std::vector<std::size_t> lines;
  for (std::size_t row = 0; lines.size() < std::min(kErrorLinesShown, score.errors()); ++row) {
    const Truth label = report.result.labels[row];
    if (label != Truth::open && report.result.outcomes[row] == opposite(label))
      lines.push_back(report.table.origins.line(row));
  }
  std::string text = counted(score.errors(), "error") + " against the label";
  if (score.errors() > 0) text += ": " + errors_text(score, lines, report.table.origins.unit);
  if (report.result.unlabelled > 0)
    text += fmt::format("; {} with no known label", counted(report.result.unlabelled, "row"));
  return text + '\n';
}

}  // namespace

std::string to_text(const CheckReport& report) {
  const CheckResult& result = report.result;
  std::string text = report.model.label ? fmt::format("# true means {}\n", to_text(*report.model.label)) : "";
  text += fmt::format("{}: {} satisfied, {} violated, {} open\n", counted(report.table.rows(), "row"),
                      with_commas(result.satisfied), with_commas(result.violated), with_commas(result.open));
  for (std::size_t c = 0; c < result.broken_by.size(); ++c) {
    if (result.broken_by[c] == 0) continue;
    text += fmt::format("  {}: broken by {}\n", to_text(report.model.formula.constraints[c]),
                        counted(result.broken_by[c], "row"));
  }
  if (result.score) text += score_text(report, *result.score);
  if (!report.model.training_ranges.empty()) {
    text += counted(result.outside_training_range, "row") + " outside the range of the training rows\n";
  }
  if (result.outside_domain > 0)
    text += counted(result.outside_domain, "row") +
            " outside the knowledge or a declared range, and so not scored\n";
  return text;
}

std::string to_json(const CheckReport& report) {
  const CheckResult& result = report.result;
  Json json = {{"rows", report.table.rows()},
               {"satisfied", result.satisfied},
               {"violated", result.violated},
               {"open", result.open}};
  if (result.score) {
    json["errors"] = result.score->errors();
    json["false_accepts"] = result.score->false_accepts;
    json["false_rejects"] = result.score->false_rejects;
    json["unlabelled_rows"] = result.unlabelled;
  }
  json["outside_training_range"] =
      report.model.training_ranges.empty() ? Json() : Json(result.outside_training_range);
  json["outside_domain"] = result.outside_domain;
  json["constraints"] = Json::array();
  for (std::size_t c = 0; c < result.broken_by.size(); ++c) {
    json["constraints"].push_back(
        {{"constraint", to_text(report.model.formula.constraints[c])}, {"broken_by", result.broken_by[c]}});
  }
  return dumped(json);
}

std::string to_csv(const CheckReport& report) {
  const CheckResult& result = report.result;
  std::vector<std::string> constraints;
  for (const Expr& constraint : report.model.formula.constraints)
    constraints.push_back(csv_field(to_text(constraint)));
  std::string text =
      fmt::format("{},outcome,broken{}\n", report.table.origins.unit, result.score ? ",label" : "");
  for (std::size_t row = 0; row < result.outcomes.size(); ++row) {
    const Truth outcome = result.outcomes[row];
    fmt::format_to(std::back_inserter(text), "{},{},{}", report.table.origins.line(row),
                   name_in(kTruthNames, outcome),
                   outcome == Truth::no ? std::string_view(constraints[result.first_broken[row]]) : "");
    if (result.score) (text += ',') += name_in(kLabelNames, result.labels[row]);
    text += '\n';
  }
  return text;
}

}  // namespace feasibly
