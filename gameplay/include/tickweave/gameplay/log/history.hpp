#pragma once

#include <iterator>
#include <tickweave/gameplay/log/detail/topic.hpp>

namespace tickweave {

namespace detail {
[[noreturn]] void refuse_stale_history();
}

/// Entries of one type, oldest first, read in place. Emitting does not disturb it. If it is kept across a co_await,
/// reading an entry that has since aged out throws Misuse.
template <class E>
class History {
  using Topic = detail::EventTopic<E>;

public:
  class Iterator {
  public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = Entry<E>;
    using difference_type = std::ptrdiff_t;
    using pointer = const Entry<E>*;
    using reference = const Entry<E>&;

    Iterator() = default;
    Iterator(const Topic& topic, std::size_t at) : topic_(&topic), at_(at) {}

    reference operator*() const {
      if (at_ < topic_->entries.first()) detail::refuse_stale_history();
      return topic_->entries[at_];
    }
    pointer operator->() const { return &**this; }
    Iterator& operator++() {
      ++at_;
      return *this;
    }
    Iterator operator++(int) { return {*topic_, at_++}; }
    friend bool operator==(Iterator, Iterator) = default;

  private:
    const Topic* topic_ = nullptr;
    std::size_t at_ = 0;
  };

  /// The entries from the first of which `too_old` is false.
  template <class TooOld>
  History(Topic& topic, TooOld too_old) : topic_(topic), first_(topic.entries.first()), end_(topic.entries.end()) {
    for (std::size_t high = end_; first_ != high;) {
      const std::size_t middle = first_ + ((high - first_) / 2);
      if (too_old(topic.entries[middle])) {
        first_ = middle + 1;
      } else {
        high = middle;
      }
    }
  }

  [[nodiscard]] Iterator begin() const { return {*topic_, first_}; }
  [[nodiscard]] Iterator end() const { return {*topic_, end_}; }
  [[nodiscard]] std::size_t size() const { return end_ - first_; }
  [[nodiscard]] bool empty() const { return first_ == end_; }

  /// Throws std::out_of_range past the end.
  [[nodiscard]] const Entry<E>& operator[](std::size_t index) const {
    if (index >= size()) throw std::out_of_range{"a History has no entry of that index"};
    return *Iterator{*topic_, first_ + index};
  }

private:
  detail::Ref<Topic> topic_;
  std::size_t first_;
  std::size_t end_;
};

}  // namespace tickweave
