#pragma once

#include <cstddef>
#include <utility>

namespace tickweave::detail {

/// An object that is deleted with its last Ref. Counting is not atomic: gameplay lives on one thread.
class Counted {
public:
  Counted() = default;
  Counted(const Counted&) = delete;
  Counted& operator=(const Counted&) = delete;
  virtual ~Counted() = default;

  void retain() noexcept { ++refs_; }
  void release() noexcept {
    if (--refs_ == 0) [[unlikely]]
      destroy();
  }
  [[nodiscard]] std::size_t refs() const { return refs_; }

private:
  // Out of line, to keep every release() small.
  void destroy() noexcept;

  std::size_t refs_ = 0;
};

template <class T>
class Ref {
public:
  Ref() = default;
  Ref(T& object) noexcept : object_(&object) { object.retain(); }
  Ref(const Ref& other) noexcept : object_(other.object_) {
    if (object_ != nullptr) object_->retain();
  }
  Ref(Ref&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
  Ref& operator=(Ref other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~Ref() {
    if (object_ != nullptr) object_->release();
  }

  [[nodiscard]] T* get() const { return object_; }
  T* operator->() const { return object_; }
  T& operator*() const { return *object_; }
  explicit operator bool() const { return object_ != nullptr; }

private:
  T* object_ = nullptr;
};

template <class T, class... Args>
[[nodiscard]] Ref<T> make_ref(Args&&... args) {
  return Ref<T>{*new T(std::forward<Args>(args)...)};
}

}  // namespace tickweave::detail
