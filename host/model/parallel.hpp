#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace jumpwise {

/// Calls work(0) to work(count - 1), in any order, on up to `threads` threads with the caller's among them.
template <class Work>
void in_parallel(int threads, int count, const Work& work) {
  std::atomic<int> next = 0;
  const auto take_turns = [&] {
    for (int i = next++; i < count; i = next++) work(i);
  };
  std::vector<std::future<void>> helpers(std::max(std::min(threads, count) - 1, 0));
  for (auto& helper : helpers) helper = std::async(std::launch::async, take_turns);
  take_turns();
  for (auto& helper : helpers) helper.get();
}

}  // namespace jumpwise
