#include "support/text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <memory>
#include <numeric>
#include <utility>

namespace feasibly {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> distances(to.size() + 1);
  std::iota(distances.begin(), distances.end(), 0);
  for (const char c : from) {
    std::size_t diagonal = distances[0]++;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      const std::size_t replaced = diagonal + (c == to[j - 1] ? 0 : 1);
      diagonal = std::exchange(distances[j], std::min({replaced, distances[j] + 1, distances[j - 1] + 1}));
    }
  }
  return distances.back();
}

// Without an early exit, this runs on vector instructions.
bool is_ascii(std::string_view text) {
  unsigned char bits = 0;
  for (const char c : text) bits |= static_cast<unsigned char>(c);
  return bits < 0x80;
}

const utf8proc_uint8_t* bytes_in(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

}  // namespace

bool is_utf8(std::string_view text) {
  if (is_ascii(text)) return true;
  for (utf8proc_int32_t character = 0; !text.empty();) {
    const auto length = utf8proc_iterate(bytes_in(text), std::ssize(text), &character);
    if (length < 0) return false;
    text.remove_prefix(static_cast<std::size_t>(length));
  }
  return true;
}

std::string composed(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  utf8proc_uint8_t* bytes = nullptr;
  const auto length = utf8proc_map(bytes_in(text), std::ssize(text), &bytes,
                                   static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(bytes, std::free);
  return length < 0 ? std::string(text) : std::string(bytes, bytes + length);
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return result;
}

std::string quote(std::string_view text, char mark) {
  std::string result(1, mark);
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < 0x20 || byte == 0x7f) {
      result += fmt::format("\\x{:02x}", byte);
      continue;
    }
    if (c == mark || c == '\\') result += '\\';
    result += c;
  }
  return result + mark;
}

std::string doubling_quotes(std::string_view text, char mark) {
  std::string quoted(1, mark);
  for (const char c : text) quoted.append(c == mark ? 2 : 1, c);
  return quoted + mark;
}

std::string excerpt(std::string_view text) {
  std::size_t length = 60;
  if (text.size() <= length) return quote(text);
  while (length > 0 && (static_cast<unsigned char>(text[length]) & 0xc0U) == 0x80U) --length;  // UTF-8 tail
  return quote(text.substr(0, length)) + "...";
}

std::string with_commas(std::size_t count) {
  return fmt::format("{}", fmt::group_digits(count));
}

std::string counted(std::size_t count, std::string_view singular, std::string_view plural) {
  if (count == 1) return fmt::format("1 {}", singular);
  return fmt::format("{} {}", with_commas(count), plural.empty() ? std::string(singular) + "s" : plural);
}

std::string short_list(const std::vector<std::string>& items) {
  constexpr std::size_t kShown = 12;
  std::string result;
  for (std::size_t i = 0; i < std::min(items.size(), kShown); ++i) result += (i > 0 ? ", " : "") + items[i];
  if (items.size() > kShown) result += fmt::format(" and {} more", with_commas(items.size() - kShown));
  return result;
}

std::string suggestion(std::string_view wanted, const std::vector<std::string>& names) {
  constexpr std::size_t kCompared = 100;
  const std::string lowered = lower_case(wanted);
  std::vector<std::string> shown;
  std::string nearest;
  std::size_t least = (std::min(wanted.size(), kCompared) + 1) / 3 + 1;
  for (const auto& name : names) {
    shown.push_back(excerpt(name));
    const std::size_t distance =
        edit_distance(lowered.substr(0, kCompared), lower_case(name.substr(0, kCompared)));
    if (distance < least) {
      least = distance;
      nearest = shown.back();
    }
  }
  return nearest.empty() ? fmt::format("It has {}.", short_list(shown))
                         : fmt::format("Did you mean {}?", nearest);
}

}  // namespace feasibly
