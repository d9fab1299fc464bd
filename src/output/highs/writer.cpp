#include "output/highs/writer.hpp"

#include <interfaces/highs_c_api.h>

#include <algorithm>
#include <clocale>
#include <memory>

namespace feasibly {
namespace {

// HiGHS takes anything larger for infinity, without a warning.
bool in_range(std::initializer_list<double> values) {
  return std::ranges::all_of(values,
                             [](double value) { return std::isinf(value) || std::abs(value) < 1e20; });
}

// HiGHS prints with printf, which would write decimal commas in a program that has set such a locale.
bool write_in_c_locale(void* highs, const char* path) {
  static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
  const std::unique_ptr<std::remove_pointer_t<locale_t>, decltype(&uselocale)> restored(uselocale(plain),
                                                                                        uselocale);
  return Highs_writeModel(highs, path) != kHighsStatusError;
}

}  // namespace

bool feasibly_write_milp(const Milp& milp, const char* path) {
  const std::unique_ptr<void, decltype(&Highs_destroy)> owner(Highs_create(), Highs_destroy);
  void* highs = owner.get();
  Highs_setBoolOptionValue(highs, "output_flag", 0);
  Highs_changeObjectiveSense(highs, milp.maximize ? kHighsObjSenseMaximize : kHighsObjSenseMinimize);
  // A warning counts as a failure, since HiGHS gives one when it drops a tiny coefficient.
  for (const Milp::Column& column : milp.columns) {
    if (!in_range({column.cost, column.lower, column.upper})) return false;
    const HighsInt index = Highs_getNumCol(highs);
    if (Highs_addCol(highs, column.cost, column.lower, column.upper, 0, nullptr, nullptr) != kHighsStatusOk)
      return false;
    Highs_passColName(highs, index, column.name.c_str());
    if (column.whole) Highs_changeColIntegrality(highs, index, kHighsVarTypeInteger);
  }
  for (const Milp::Row& row : milp.rows) {
    if (!in_range({row.lower, row.upper})) return false;
    std::vector<HighsInt> indices;
    std::vector<double> values;
    for (const auto& [index, value] : row.terms) {
      indices.push_back(index);
      values.push_back(value);
    }
    if (Highs_addRow(highs, row.lower, row.upper, static_cast<HighsInt>(indices.size()), indices.data(),
                     values.data()) != kHighsStatusOk)
      return false;
  }
  return write_in_c_locale(highs, path);
}

}  // namespace feasibly
