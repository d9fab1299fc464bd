#pragma once

#include <sys/types.h>

#include "commands/host.hpp"

namespace feasibly::commands {

// An oracle's answers as CSV. Each is appended as it comes, so that a crash loses none.
class AnswerFile final : public AnswerLog {
 public:
  AnswerFile(std::string path, Host& host) : path_(std::move(path)), host_(host) {}
  AnswerFile(const AnswerFile&) = delete;
  AnswerFile& operator=(const AnswerFile&) = delete;
  ~AnswerFile() override;

  Table open(const Table& header) override;
  void add(const Table& answers) override;
  void end_batch(bool keep) override;

 private:
  void require(bool succeeded) const;

  std::string path_;
  Host& host_;
  int descriptor_ = -1;
  off_t kept_ = 0;
};

}  // namespace feasibly::commands
