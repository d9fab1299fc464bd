#pragma once

#include <z3++.h>

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "feasibly/context.hpp"

namespace feasibly {

// Z3 has no callback to poll, so another thread has to interrupt it. One serves all of a solver's checks.
class Interrupter {
 public:
  using Watch = std::unique_ptr<const Stop, std::function<void(const Stop*)>>;

  explicit Interrupter(z3::context& context)
      : thread_([this, &context](const std::stop_token& finished) { poll(context, finished); }) {}

  // The context is interrupted only while the watch lives, and only if the stop is requested.
  Watch watch(const Stop& stop) {
    follow(&stop);
    return {&stop, [this](const Stop* /*ended*/) { follow(nullptr); }};
  }

 private:
  void follow(const Stop* stop) {
    const std::scoped_lock lock(mutex_);
    stop_ = stop;
  }

  void poll(z3::context& context, const std::stop_token& finished) {
    std::condition_variable_any wake;
    std::unique_lock lock(mutex_);
    while (!wake.wait_for(lock, finished, std::chrono::milliseconds(20),
                          [&] { return finished.stop_requested(); })) {
      if (stop_ != nullptr && stop_->requested()) context.interrupt();
    }
  }

  std::mutex mutex_;
  const Stop* stop_ = nullptr;
  std::jthread thread_;  // Last, so that it ends first.
};

}  // namespace feasibly
