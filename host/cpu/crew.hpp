#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace jumpwise {

/// Threads that stay ready, for jobs so short that starting a thread would eat the gain.
class Crew {
 public:
  /// The caller of run() is one of the threads.
  explicit Crew(int threads = 1);
  ~Crew();

  /// Calls work(0) to work(count - 1), side by side, and passes on an exception of theirs. One job at a time.
  void run(int count, const std::function<void(int)>& work);

 private:
  void take_turns();
  void stand_by();

  const std::function<void(int)>* work_ = nullptr;
  int count_ = 0;
  std::atomic<int> unclaimed_ = 0;  ///< Negative dismisses the helpers.
  std::atomic<int> unfinished_ = 0;
  std::mutex failure_mutex_;
  std::exception_ptr failure_;
  std::vector<std::jthread> helpers_;
};

}  // namespace jumpwise
