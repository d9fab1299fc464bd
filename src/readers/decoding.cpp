#include <fmt/format.h>
#include <iconv.h>

#include <cerrno>

#include "feasibly/error.hpp"
#include "readers/formats.hpp"
#include "support/text.hpp"

namespace feasibly {

ByteSource decoded(ByteSource bytes, const std::string& encoding, const std::string& source) {
  iconv_t handle = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(handle) == -1)
    throw InputError("--encoding takes a name such as windows-1252 or utf-16, not " + excerpt(encoding));
  // `unread` carries a character that a piece ends within.
  return [converter = std::shared_ptr<void>(handle, iconv_close), bytes = std::move(bytes), encoding, source,
          unread = std::string(), done = std::size_t{0}](std::string& text) mutable {
    const bool has_more = bytes(unread);
    std::size_t left = unread.size();
    std::size_t room = 4 * left;
    text.resize(text.size() + room);
    char* from = unread.data();
    char* to = &text[text.size() - room];
    iconv(converter.get(), &from, &left, &to, &room);
    done += unread.size() - left;
    if (left > 0 && (errno != EINVAL || !has_more))
      throw InputError(fmt::format("cannot read {}: byte {} is not {} text", source, done + 1, encoding));
    unread.erase(0, unread.size() - left);
    text.resize(text.size() - room);
    return has_more;
  };
}

}  // namespace feasibly
