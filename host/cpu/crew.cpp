#include "cpu/crew.hpp"

#include <chrono>
#include <system_error>
#include <utility>

namespace jumpwise {
namespace {

/// Waits for a change. It stays awake for a moment first, since waking takes as long as a short job.
void await_change(const std::atomic<int>& value, int from) {
  const auto bedtime = std::chrono::steady_clock::now() + std::chrono::microseconds(300);
  while (value == from && std::chrono::steady_clock::now() < bedtime) std::this_thread::yield();
  value.wait(from);
}

}  // namespace

Crew::Crew(int threads) {
  // A helper that cannot be started leaves its share to the others.
  try {
    for (int helper = 1; helper < threads; ++helper) helpers_.emplace_back([this] { stand_by(); });
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
  }
}

Crew::~Crew() {
  unclaimed_ = -1;
  unclaimed_.notify_all();
}

void Crew::run(int count, const std::function<void(int)>& work) {
  work_ = &work;
  count_ = count;
  unfinished_ = count;
  unclaimed_ = count;
  if (count > 1) unclaimed_.notify_all();
  take_turns();
  for (int left = unfinished_; left > 0; left = unfinished_) await_change(unfinished_, left);
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Crew::take_turns() {
  for (int left = unclaimed_; left > 0; left = unclaimed_) {
    if (!unclaimed_.compare_exchange_weak(left, left - 1)) continue;
    try {
      (*work_)(count_ - left);
    } catch (...) {
      const std::scoped_lock lock(failure_mutex_);
      failure_ = std::current_exception();
    }
    if (--unfinished_ == 0) unfinished_.notify_one();
  }
}

void Crew::stand_by() {
  while (unclaimed_ >= 0) {
    take_turns();
    await_change(unclaimed_, 0);
  }
}

}  // namespace jumpwise
