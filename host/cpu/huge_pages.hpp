#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>

namespace jumpwise {

inline constexpr std::size_t kHugePage = 2 << 20;

/// For memory not yet touched. With small pages, a pass over large arrays spends much of its time on finding
/// them. A refusal costs only that time.
inline void ask_for_huge_pages(void* start, std::size_t bytes) {
  if (std::align(kHugePage, kHugePage, start, bytes))
    madvise(start, bytes - bytes % kHugePage, MADV_HUGEPAGE);
}

}  // namespace jumpwise
