#include <fmt/format.h>

#include <sstream>

#include "feasibly/error.hpp"
#include "feasibly/model.hpp"
#include "output/formats.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace feasibly {
namespace {

constexpr std::string_view kFormat = "feasibly model";
constexpr int kVersion = 1;

Json reading_to_json(const ReadOptions& options) {
  Json json = Json::object();
  if (options.delimiter) json["delimiter"] = std::string(1, *options.delimiter);
  if (options.skip) json["skip"] = *options.skip;
  if (options.header) json["header"] = *options.header;
  if (options.decimal_mark) json["decimal"] = std::string(1, *options.decimal_mark);
  if (!options.missing.empty()) json["missing"] = options.missing;
  if (options.encoding) json["encoding"] = *options.encoding;
  if (options.keep_empty_rows) json["keep_empty_rows"] = true;
  return json;
}

Json lines_of(const Formula& formula) {
  Json lines = Json::array();
  std::istringstream text(to_text(formula));
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  return lines;
}

class ModelReader {
 public:
  explicit ModelReader(const std::string& origin) : origin_(origin) {}

  [[nodiscard]] Model read(const Json& json) const {
    if (!json.is_object() || json.value("format", "") != kFormat) {
      throw InputError(fmt::format("{} is not a model file. `learn -o FILE` writes one.", origin_));
    }
    const Json& version = json.at("version");
    if (!version.is_number_unsigned() || version == 0) damaged("its version is not a positive whole number");
    if (version > kVersion) {
      throw InputError(
          fmt::format("{} has format version {}, and this release reads up to {}. Upgrade feasibly.", origin_,
                      version.dump(), kVersion));
    }
    Model model{.formula = formula(json, "formula"), .reading = reading(json.at("reading"))};
    if (!json.at("knowledge").empty()) model.knowledge = formula(json, "knowledge");
    if (const Json& label = json.at("label"); !label.is_null()) {
      model.label = parse_formula(label.get<std::string>(), origin_ + ", \"label\"").condition();
    }
    for (const Json& range : json.at("training_ranges")) {
      model.training_ranges.push_back(
          {range.at("column"), number(range.at("least")), number(range.at("greatest"))});
    }
    return model;
  }

  [[noreturn]] void damaged(std::string_view cause) const {
    throw InputError(fmt::format("{} is a damaged model file: {}", origin_, cause));
  }

 private:
  [[nodiscard]] Formula formula(const Json& json, const char* field) const {
    std::string text;
    for (const auto& line : json.at(field).get<std::vector<std::string>>()) text += line + '\n';
    return parse_formula(text, fmt::format("{}, \"{}\"", origin_, field));
  }

  [[nodiscard]] Rational number(const std::string& text) const {
    const std::optional<Rational> value = parse_decimal(text);
    if (!value) damaged(excerpt(text) + " is not a number");
    return *value;
  }

  [[nodiscard]] char character(const std::string& text) const {
    if (text.size() != 1) damaged(excerpt(text) + " is not one character");
    return text[0];
  }

  [[nodiscard]] ReadOptions reading(const Json& json) const {
    ReadOptions options{.missing = json.value("missing", std::vector<std::string>())};
    if (json.contains("delimiter")) options.delimiter = character(json["delimiter"]);
    if (!json.value("skip", Json(0U)).is_number_unsigned()) damaged("\"skip\" is not a count");
    if (json.contains("skip")) options.skip = json["skip"].get<std::size_t>();
    if (json.contains("header")) options.header = json["header"].get<bool>();
    if (json.contains("decimal")) options.decimal_mark = character(json["decimal"]);
    if (json.contains("encoding")) options.encoding = json["encoding"].get<std::string>();
    options.keep_empty_rows = json.value("keep_empty_rows", false);
    return options;
  }

  const std::string& origin_;
};

}  // namespace

std::string to_json(const Model& model) {
  Json ranges = Json::array();
  for (const ColumnRange& range : model.training_ranges) {
    ranges.push_back(
        {{"column", range.column}, {"least", to_text(range.least)}, {"greatest", to_text(range.greatest)}});
  }
  const Json json = {
      {"format", kFormat},
      {"version", kVersion},
      {"label", model.label ? Json(to_text(*model.label)) : Json()},
      {"formula", lines_of(model.formula)},
      {"knowledge", model.knowledge.variables.empty() ? Json::array() : lines_of(model.knowledge)},
      {"training_ranges", ranges},
      {"reading", reading_to_json(model.reading)}};
  return json.dump(2) + '\n';
}

Model parse_model(const std::string& json, const std::string& origin) {
  const ModelReader reader(origin);
  try {
    // Copying or comparing a deeply nested value would overflow the stack.
    const auto limit_depth = [&](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
      if (depth > 20) reader.damaged("it is nested too deeply");
      return true;
    };
    return reader.read(Json::parse(json, limit_depth));
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    reader.damaged(message.substr(message.find("] ") + 2));
  }
}

void save_model(const Model& model, const std::string& path) {
  write_file(path, to_json(model));
}

}  // namespace feasibly
