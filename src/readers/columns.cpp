// What the readers of all formats share.

#include <fmt/format.h>

#include <unordered_set>

#include "feasibly/error.hpp"
#include "feasibly/limits.hpp"
#include "readers/formats.hpp"
#include "support/text.hpp"
#include "table/csv_writer.hpp"

namespace feasibly {

void require_few_columns(std::size_t count, const std::string& source) {
  if (count > limits::kColumns)
    throw InputError(fmt::format("{} has {}, and the limit is {}", source, counted(count, "column"),
                                 with_commas(limits::kColumns)));
}

Table empty_table(const std::vector<std::string>& names, const std::string& source, const std::string& unit) {
  require_few_columns(names.size(), source);
  Table table;
  table.origins.source = source;
  table.origins.unit = unit;
  std::unordered_set<std::string> seen;
  for (const std::string& given : names) {
    const std::string name =
        trim(given).empty() ? fmt::format("c{}", table.columns.size() + 1) : composed(unguarded(trim(given)));
    if (!seen.insert(name).second) {
      throw InputError(
          fmt::format("{}: two columns are named {}. Rename one, or pass --no-header if the "
                      "first line is a row.",
                      source, excerpt(name)));
    }
    table.columns.emplace_back(name);
  }
  return table;
}

void fill_columns(Table& batch, const std::function<void(std::size_t, Column&)>& fill) {
  for (std::size_t index = 0; index < batch.columns.size(); ++index) {
    Column& column = batch.columns[index];
    try {
      fill(index, column);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", batch.place(column.size(), column), error.what()));
    }
  }
}

}  // namespace feasibly
