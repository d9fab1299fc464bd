#pragma once

#include <arrow/result.h>
#include <arrow/status.h>

#include <string>
#include <utility>

#include "feasibly/error.hpp"

namespace feasibly {

inline void require_ok(const arrow::Status& status, const std::string& source) {
  if (!status.ok()) throw InputError("cannot read " + source + ": " + status.message());
}

template <class T>
T value_of(arrow::Result<T> result, const std::string& source) {
  require_ok(result.status(), source);
  return std::move(result).ValueUnsafe();
}

}  // namespace feasibly
