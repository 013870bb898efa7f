#pragma once

#include <cstddef>
#include <new>
#include <tickweave/coro/detail/pool.hpp>
#include <tickweave/coro/detail/prefetch.hpp>
#include <utility>
#include <vector>

namespace tickweave::detail {

/// A first-in, first-out queue. An element keeps its address and its position until it is popped; positions count
/// every element ever pushed. Storage is pooled chunks, so growing never moves elements.
template <class T>
class Ring {
  static_assert(alignof(T) <= alignof(std::max_align_t), "over-aligned types cannot be queued");

public:
  Ring() = default;
  Ring(const Ring&) = delete;
  Ring& operator=(const Ring&) = delete;
  ~Ring() {
    while (!empty()) pop();
    if (end_ % chunk_size != 0) Pool::give(chunk(end_), chunk_bytes);
  }

  [[nodiscard]] std::size_t first() const { return first_; }
  [[nodiscard]] std::size_t end() const { return end_; }
  [[nodiscard]] std::size_t size() const { return end_ - first_; }
  [[nodiscard]] bool empty() const { return first_ == end_; }

  [[nodiscard]] T& operator[](std::size_t position) const { return chunk(position)[position % chunk_size]; }
  [[nodiscard]] T& front() const { return (*this)[first_]; }

  T& push(T&& value) {
    if (end_ % chunk_size == 0) [[unlikely]]
      add_chunk();
    T* const pushed = new (&(*this)[end_]) T(std::move(value));
    ++end_;
    return *pushed;
  }

  void pop() noexcept {
    front().~T();
    if (++first_ % chunk_size == 0) Pool::give(chunk(first_ - 1), chunk_bytes);
  }

  /// Pops while `old` is true of the front.
  template <class Old>
  void pop_while(Old old) noexcept {
    while (!empty() && old(front())) {
      if (size() > lookahead) prefetch(&(*this)[first_ + lookahead]);  // It was last touched long ago.
      pop();
    }
  }

private:
  static constexpr std::size_t lookahead = 128;
  static constexpr std::size_t chunk_size = 32;
  static constexpr std::size_t chunk_bytes = chunk_size * sizeof(T);  // NOLINT(*-sizeof-expression)

  [[nodiscard]] T* chunk(std::size_t position) const { return chunks_[(position / chunk_size) & mask_]; }

  void add_chunk() {
    const std::size_t oldest = first_ / chunk_size;
    const std::size_t newest = end_ / chunk_size;
    if (newest - oldest == chunks_.size()) {
      std::vector<T*> larger(chunks_.empty() ? 1 : chunks_.size() * 2);
      for (std::size_t at = oldest; at != newest; ++at) larger[at & (larger.size() - 1)] = chunks_[at & mask_];
      chunks_ = std::move(larger);
      mask_ = chunks_.size() - 1;
    }
    chunks_[newest & mask_] = static_cast<T*>(Pool::take(chunk_bytes));
  }

  std::vector<T*> chunks_;
  std::size_t mask_ = 0;
  std::size_t first_ = 0;
  std::size_t end_ = 0;
};

}  // namespace tickweave::detail
