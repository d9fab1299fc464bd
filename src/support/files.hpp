#pragma once

#include <string>
#include <string_view>

namespace feasibly {

// Throws an InputError such as "cannot read x.csv: Permission denied", for an errno.
[[noreturn]] void fail_on_file(std::string_view action, const std::string& path, int error);

// The path is for the message.
void write_all(int descriptor, std::string_view content, const std::string& path);

// The whole file, without a UTF-8 byte-order mark.
std::string read_text_file(const std::string& path);

// A file that is written whole or not at all: an earlier one stays as it was until commit().
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view content) const { write_all(descriptor_, content, path_); }
  void commit();

 private:
  std::string path_;
  std::string target_;
  std::string draft_;  // Empty if there is none to remove.
  int descriptor_ = -1;
};

// A temporary file, for a library that writes only by name.
class ScratchFile {
 public:
  explicit ScratchFile(std::string_view ending);
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile();

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
};

void write_file(const std::string& path, std::string_view content);

// Fails now if write_file() plainly would, so that a long run doesn't end with nowhere to go.
void require_writable(const std::string& path);

}  // namespace feasibly
