#include "output/formats.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "support/text.hpp"

namespace feasibly {

Json to_json_number(const Rational& value) {
  if (value.get_den() == 1 && value.get_num().fits_slong_p()) return value.get_num().get_si();
  return Json::parse(decimal_places(value) ? to_text(value) : fmt::to_string(value.get_d()));
}

std::string dumped(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string errors_text(const Score& score, std::span<const std::size_t> lines, std::string_view unit) {
  return fmt::format("{} wrongly accepted, {} wrongly rejected ({}{} {}{})", with_commas(score.false_accepts),
                     with_commas(score.false_rejects), unit, score.errors() > 1 ? "s" : "",
                     fmt::join(lines, ", "), score.errors() > lines.size() ? ", ..." : "");
}

std::string percent_of(double share) {
  const double percent = 100 * share;
  if (share <= 0 || share >= 1) return fmt::format("{:.0f}%", percent);
  return fmt::format(
      "{:.{}f}%", percent,
      std::clamp(1 - static_cast<int>(std::floor(std::log10(std::min(percent, 100 - percent)))), 1, 6));
}

}  // namespace feasibly
