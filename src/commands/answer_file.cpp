#include "commands/answer_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include "support/files.hpp"
#include "support/text.hpp"
#include "table/csv_writer.hpp"

namespace feasibly::commands {

AnswerFile::~AnswerFile() {
  ::close(descriptor_);
}

void AnswerFile::require(bool succeeded) const {
  if (!succeeded) fail_on_file("write", path_, errno);
}

Table AnswerFile::open(const Table& header) {
  descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  require(descriptor_ >= 0);
  if (::flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    throw InputError(path_ + " is in use by another probe");
  const std::string text = read_text_file(path_);
  const std::string names = csv_header(header);
  if (!text.empty() && !text.starts_with(trim(names))) {
    throw InputError(fmt::format(
        "{} holds no answers for this domain: its first line is not {}. Name another file with --answers.",
        path_, excerpt(trim(names))));
  }
  // A crash may have cut the last line short. A whole one ends with its purpose.
  const std::string_view last = std::string_view(text).substr(text.rfind('\n') + 1);
  if (last.ends_with(",learn") || last.ends_with(",check") || last == trim(names)) {
    write_all(descriptor_, "\n", path_);
  } else {
    require(::ftruncate(descriptor_, ::lseek(descriptor_, 0, SEEK_END) - std::ssize(last)) == 0);
  }
  if (text.empty()) write_all(descriptor_, names, path_);
  end_batch(true);
  Table earlier = open_table(path_, {.delimiter = ',', .skip = 0, .header = true})->read_all();
  host_.note(earlier.rows() == 0
                 ? "keeping the answers in " + path_
                 : fmt::format("going on from the {} in {}. If the oracle has changed, delete that file.",
                               counted(earlier.rows(), "answer"), path_));
  return earlier;
}

void AnswerFile::add(const Table& answers) {
  write_all(descriptor_, csv_rows(answers), path_);
}

void AnswerFile::end_batch(bool keep) {
  require((keep ? ::fsync(descriptor_) : ::ftruncate(descriptor_, kept_)) == 0);
  kept_ = ::lseek(descriptor_, 0, SEEK_END);
}

}  // namespace feasibly::commands
