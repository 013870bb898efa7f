#pragma once

#include <utility>

namespace tickweave::detail {

/// A place in a Chain. A class derives from one for each chain that it can be in, and `Tag` tells them apart.
template <class Tag>
class Chained {
public:
  Chained() = default;
  Chained(const Chained&) = delete;
  Chained& operator=(const Chained&) = delete;
  ~Chained() { unchain(); }

  void unchain() noexcept {
    before_->after_ = after_;
    after_->before_ = before_;
    before_ = after_ = this;
  }

private:
  template <class, class>
  friend class Chain;

  Chained* before_ = this;
  Chained* after_ = this;
};

/// Objects in the order they were added, which it does not own. One leaves in constant time, and when it is destroyed.
/// They form a ring with the chain's own place, so no end is a special case.
template <class T, class Tag>
class Chain {
public:
  class Iterator {
  public:
    explicit Iterator(Chained<Tag>* at) : at_(at) {}
    T& operator*() const { return static_cast<T&>(*at_); }
    void operator++() { at_ = at_->after_; }
    friend bool operator==(Iterator, Iterator) = default;

  private:
    Chained<Tag>* at_;
  };

  void add(Chained<Tag>& added) noexcept {
    added.after_ = &ends_;
    added.before_ = std::exchange(ends_.before_, &added);
    added.before_->after_ = &added;
  }

  [[nodiscard]] bool empty() const { return ends_.after_ == &ends_; }
  [[nodiscard]] T& first() const { return *begin(); }
  [[nodiscard]] Iterator begin() const { return Iterator{ends_.after_}; }
  [[nodiscard]] Iterator end() const { return Iterator{&ends_}; }

private:
  mutable Chained<Tag> ends_;
};

}  // namespace tickweave::detail
