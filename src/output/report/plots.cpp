#include "output/report/plots.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "learn/table_rows.hpp"
#include "logic/operators.hpp"
#include "output/report/html.hpp"
#include "support/text.hpp"

namespace feasibly {
namespace {

constexpr int kWidth = 460;

html::Axis axis_for(const Column& column, double start, double end) {
  const ColumnSummary& summary = column.summary();
  const double pad =
      std::max({(summary.greatest - summary.least) / 50, 1e-12 * std::abs(summary.least), 1e-300});
  return {summary.least - pad, summary.greatest + pad, start, end};
}

// One row, moved to the middle of each cell of a square grid.
Table moved_over_grid(const Judged& rows, std::size_t row, const std::array<const Column*, 2>& columns,
                      const std::array<html::Axis, 2>& axes, std::size_t cells) {
  Table grid;
  for (const Variable& variable : Formula::of(rows.formula).variables) {
    const Column& source = rows.table.column(variable.name);
    Column& column = grid.columns.emplace_back(variable.name);
    const Cell held = source.cell(row);
    for (std::size_t n = 0; n < cells * cells; ++n) {
      const bool is_up = &source == columns[1];
      const html::Axis& axis = axes.at(is_up ? 1 : 0);
      const double along =
          (static_cast<double>(is_up ? n / cells : n % cells) + 0.5) / static_cast<double>(cells);
      is_up || &source == columns[0] ? column.push_number(std::lerp(axis.low, axis.high, along))
                                     : column.push_back(held);
    }
  }
  return grid;
}

// A point's shade is the share of some rows that the formula would accept if they were moved there.
std::string shaded_region(const Judged& rows, const std::array<const Column*, 2>& columns,
                          const std::array<html::Axis, 2>& axes, const Context& context) {
  const std::vector<Variable> variables = Formula::of(rows.formula).variables;
  const std::vector<std::size_t> others = stratified_sample(rows.labels, variables.size() > 2 ? 24 : 1, 0);
  const std::size_t cells = variables.size() > 2 ? 96 : 320;
  std::vector<std::size_t> accepted(cells * cells);
  for (const std::size_t other : others) {
    const std::vector<Truth> truths =
        evaluate(rows.formula, moved_over_grid(rows, other, columns, axes, cells), context);
    for (std::size_t n = 0; n < accepted.size(); ++n) accepted[n] += truths[n] == Truth::yes ? 1U : 0U;
  }
  constexpr std::size_t kShades = 6;
  std::array<std::string, kShades + 1> paths;
  const auto shade = [&](std::size_t n) {
    return (accepted[n] * kShades + others.size() / 2) / others.size();
  };
  for (std::size_t n = 0, start = 0; n < accepted.size(); ++n) {
    if ((n + 1) % cells != 0 && shade(n + 1) == shade(n)) continue;
    paths.at(shade(n)) +=
        fmt::format("M{} {}H{}v1H{}z", start % cells, n / cells, n % cells + 1, start % cells);
    start = n + 1;
  }
  const auto size = static_cast<double>(cells);
  std::string svg =
      fmt::format(R"svg(<g class="region" transform="translate({} {}) scale({} {})">)svg", axes[0].start,
                  axes[1].start, (axes[0].end - axes[0].start) / size, (axes[1].end - axes[1].start) / size);
  for (std::size_t level = 1; level <= kShades; ++level)
    svg += fmt::format(R"(<path opacity="{:.2f}" d="{}"/>)", static_cast<double>(level) / kShades,
                       paths.at(level));
  return svg + "</g>";
}

std::string dots(const Judged& rows, const std::array<const Column*, 2>& columns,
                 const std::array<html::Axis, 2>& axes) {
  constexpr std::size_t kMostDots = 700;
  std::string svg;
  for (const std::size_t row : stratified_sample(rows.labels, kMostDots, 0)) {
    const double x = axes[0](columns[0]->values()[row]);
    const double y = axes[1](columns[1]->values()[row]);
    const bool is_wrong = rows.outcomes[row] == opposite(rows.labels[row]);
    if (std::isnan(x + y)) continue;
    svg += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}" class="{}{}"/>)", x, y, is_wrong ? 3 : 2,
                       rows.labels[row] == Truth::yes ? "yes" : "no", is_wrong ? " wrong" : "");
  }
  return svg;
}

// Positive rows rise from the axis, and negative ones hang from it.
std::string histogram(const std::array<std::vector<double>, 2>& by_label, double limit, double reach) {
  constexpr std::size_t kBins = 40;
  constexpr double kMiddle = 45;
  const html::Axis axis{limit - reach, limit + reach, 20, kWidth - 20};
  const double width = (axis.end - axis.start) / kBins;
  std::string svg;
  for (const bool label : {false, true}) {
    std::array<double, kBins> counts{};
    for (const double value : by_label.at(label ? 1 : 0)) {
      const double bin = std::floor((axis(value) - axis.start) / width);
      if (bin >= 0 && bin < kBins) ++counts.at(static_cast<std::size_t>(bin));
    }
    for (std::size_t bin = 0; bin < kBins; ++bin) {
      const double height = std::ceil(40 * counts.at(bin) / std::max(1.0, std::ranges::max(counts)));
      svg += html::box(axis.start + static_cast<double>(bin) * width, label ? kMiddle - height : kMiddle,
                       width - 1, height, label ? "yes" : "no");
    }
  }
  for (const auto& [value, text] : axis.ticks()) svg += html::label(axis(value), 104, "middle", text);
  return svg + html::box(axis(limit) - 1, 0, 1.5, 2 * kMiddle, "mark");
}

}  // namespace

std::string plot_pair(const Judged& rows, const Column& across, const Column& up, const Context& context) {
  constexpr int kHeight = 350;
  const std::array axes = {axis_for(across, 62, kWidth - 14), axis_for(up, kHeight - 40, 6)};
  const auto& [x, y] = axes;
  std::string svg = shaded_region(rows, {&across, &up}, axes, context) + dots(rows, {&across, &up}, axes);
  svg += html::box(x.start, y.end, x.end - x.start, y.start - y.end, "frame");
  for (const auto& [value, text] : x.ticks()) svg += html::label(x(value), y.start + 15, "middle", text);
  for (const auto& [value, text] : y.ticks()) svg += html::label(x.start - 5, y(value) + 4, "end", text);
  svg += html::label((x.start + x.end) / 2, kHeight - 6, "middle", across.name());
  svg +=
      "<g transform=\"rotate(-90)\">" + html::label(-(y.start + y.end) / 2, 12, "middle", up.name()) + "</g>";
  return html::figure(kWidth, kHeight, svg, "");
}

std::string plot_margin(const Judged& rows, const Expr& inequality, const Context& context) {
  const std::string text = to_text(inequality);
  const auto outcomes_if = [&](bool holds) {
    const auto fixed = [&](const Expr& node) {
      return is_comparison(node.op()) && to_text(node) == text ? Expr::truth(holds) : node;
    };
    return evaluate(rewritten(rows.formula, fixed), rows.table, context);
  };
  const std::vector<Truth> if_true = outcomes_if(true);
  const std::vector<Truth> if_false = outcomes_if(false);
  const auto [term, exact_limit] = term_and_limit(inequality);
  const double limit = exact_limit.get_d();
  const TermValues values(term, rows.table, context.stop);
  std::array<std::vector<double>, 2> by_label;
  std::array<double, 2> nearest = {HUGE_VAL, HUGE_VAL};
  std::vector<double> distances;
  for (std::size_t row = 0; row < rows.labels.size(); ++row) {
    const double value = values.doubles()[row];
    if (rows.labels[row] == Truth::open || if_true[row] == if_false[row] || std::isnan(value)) continue;
    const std::size_t label = rows.labels[row] == Truth::yes ? 1 : 0;
    by_label.at(label).push_back(value);
    distances.push_back(std::abs(value - limit));
    if (rows.outcomes[row] == rows.labels[row])
      nearest.at(label) = std::min(nearest.at(label), distances.back());
  }
  if (distances.empty()) return "";
  std::ranges::sort(distances);
  const double reach = std::max(distances[distances.size() / 3], distances.back() / 50);
  const auto margin = [&](std::size_t label) {
    return std::isinf(nearest.at(label)) ? "none" : fmt::format("{:.3g} away", nearest.at(label));
  };
  return html::figure(kWidth, 108, histogram(by_label, limit, reach > 0 ? reach : 1),
                      fmt::format("{}. It decides {}. Nearest positive: {}. Nearest negative: {}.", text,
                                  counted(distances.size(), "row"), margin(1), margin(0)));
}

}  // namespace feasibly
