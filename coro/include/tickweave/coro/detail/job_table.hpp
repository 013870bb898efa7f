#pragma once

#include <bit>
#include <cstdint>
#include <tickweave/coro/job.hpp>
#include <vector>

namespace tickweave::detail {

using JobId = std::uint32_t;

inline constexpr JobId no_job = ~JobId{} >> 1U;

/// The owners of a scheduler's spawned tasks. Removing one never allocates.
///
/// Invariant: a slot in use holds a Job's address, or null. A free one is odd, and holds the next free id.
class JobTable {
public:
  [[nodiscard]] JobId add(Job& owner) {
    if (first_free_ == no_job) [[unlikely]]
      add_slot();
    const JobId job = first_free_;
    first_free_ = static_cast<JobId>(slots_[job] >> 1U);
    set_owner(job, &owner);
    ++size_;
    return job;
  }

  void remove(JobId job) noexcept {
    link_free(job);
    --size_;
  }

  void set_owner(JobId job, Job* owner) noexcept { slots_[job] = std::bit_cast<std::uintptr_t>(owner); }

  /// Null if the id is free, or its task was cancelled and is still running.
  [[nodiscard]] Job* owner(JobId job) const {
    return (slots_[job] & 1U) == 0 ? std::bit_cast<Job*>(slots_[job]) : nullptr;
  }

  /// Every id is below this.
  [[nodiscard]] JobId end() const { return static_cast<JobId>(slots_.size()); }
  [[nodiscard]] std::size_t size() const { return size_; }

  /// Whether a burst has made it far larger than it now needs to be.
  [[nodiscard]] bool oversized() const { return end() > trimmed_at_ + 10'000 && size_ < end() / 16; }
  void trim();

private:
  void add_slot();

  void link_free(JobId job) noexcept {
    slots_[job] = (std::uintptr_t{first_free_} << 1U) | 1U;
    first_free_ = job;
  }

  JobId first_free_ = no_job;
  std::vector<std::uintptr_t> slots_;
  std::uint32_t size_ = 0;
  JobId trimmed_at_ = 0;
};

}  // namespace tickweave::detail
