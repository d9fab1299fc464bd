#include "support/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <random>
#include <system_error>

#include "feasibly/error.hpp"

namespace feasibly {

namespace fs = std::filesystem;

void fail_on_file(std::string_view action, const std::string& path, int error) {
  throw InputError(fmt::format("cannot {} {}: {}", action, path, std::generic_category().message(error)));
}

void write_all(int descriptor, std::string_view content, const std::string& path) {
  while (!content.empty()) {
    const ssize_t written = ::write(descriptor, content.data(), content.size());
    if (written < 0 && errno != EINTR) fail_on_file("write", path, errno);
    if (written > 0) content.remove_prefix(static_cast<std::size_t>(written));
  }
}

std::string read_text_file(const std::string& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) fail_on_file("read", path, EISDIR);
  std::ifstream file(path, std::ios::binary);
  if (!file) fail_on_file("read", path, errno);
  constexpr std::size_t kLongest = std::size_t{1} << 28U;
  std::string text;
  for (std::array<char, 65536> piece{}; file;) {
    text.append(piece.data(), static_cast<std::size_t>(file.read(piece.data(), piece.size()).gcount()));
    if (text.size() > kLongest) fail_on_file("read", path, EFBIG);
  }
  if (file.bad()) fail_on_file("read", path, errno);
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    throw InputError(fmt::format("{} is UTF-16 text. Save it as UTF-8.", path));
  }
  if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
  return text;
}

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  std::error_code error;
  const fs::file_status status = fs::status(path_, error);
  if (fs::exists(status) && !fs::is_regular_file(status)) {  // A pipe or device can't be replaced.
    descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    target_ = fs::weakly_canonical(path_, error);  // Write through a link, not over it.
    if (error) fail_on_file("write", path_, error.value());
    draft_ = fmt::format("{}.{:08x}.part", target_, std::random_device()());
    descriptor_ = ::open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  }
  if (descriptor_ < 0) fail_on_file("write", path_, errno);
  if (fs::is_regular_file(status)) fs::permissions(draft_, status.permissions(), error);
}

OutputFile::~OutputFile() {
  ::close(descriptor_);
  if (!draft_.empty()) ::unlink(draft_.c_str());
}

void OutputFile::commit() {
  if (draft_.empty()) return;
  if (::fsync(descriptor_) != 0 || ::rename(draft_.c_str(), target_.c_str()) != 0)
    fail_on_file("write", path_, errno);
  draft_.clear();
}

ScratchFile::ScratchFile(std::string_view ending)
    : path_(fmt::format("{}/feasibly-XXXXXX{}", fs::temp_directory_path().string(), ending)) {
  const int descriptor = ::mkstemps(path_.data(), static_cast<int>(ending.size()));
  if (descriptor < 0) fail_on_file("write", path_, errno);
  ::close(descriptor);
}

ScratchFile::~ScratchFile() {
  ::unlink(path_.c_str());
}

void write_file(const std::string& path, std::string_view content) {
  OutputFile file(path);
  file.write(content);
  file.commit();
}

void require_writable(const std::string& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) fail_on_file("write", path, EISDIR);
  const fs::path place = fs::exists(path, ignored) ? fs::path(path) : fs::absolute(path).parent_path();
  if (::access(place.c_str(), W_OK) != 0) fail_on_file("write", path, errno);
}

}  // namespace feasibly
