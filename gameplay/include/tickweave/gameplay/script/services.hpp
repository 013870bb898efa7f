#pragma once

#include <memory>
#include <tickweave/core/type_id.hpp>
#include <vector>

namespace tickweave {

/// What scripts may use and saves leave out, such as the UI, the stage or your assets, found by type. A quest's
/// callable asks for one by taking a reference to it:
///
///     q.play("greeting", [](tw::Ui& ui) { return ui.say("Miller", "Good day."); })
///
/// Copies refer to the same objects.
class Services {
public:
  Services() = default;
  Services(const Services&) = default;
  Services& operator=(const Services&) = default;

  /// Lets go of the newest first, since it may use the others.
  ~Services() {
    while (!services_.empty()) services_.pop_back();
  }

  /// `service` must outlive every game that has it. It replaces any other of its type.
  template <class T>
  Services& add(T& service) {
    return own(std::shared_ptr<T>{std::shared_ptr<void>{}, &service});
  }

  /// The same, for one that is kept alive by the Services and their copies.
  template <class T>
  Services& own(std::shared_ptr<T> service) {
    const bool read_only = std::is_const_v<T>;
    using Plain = std::remove_const_t<T>;
    put({detail::TypeId::of<Plain>(), std::const_pointer_cast<Plain>(std::move(service)), read_only});
    return *this;
  }

  /// Throws Misuse, naming the type, if there is none. One that was added as const is found only as const.
  template <class T>
  [[nodiscard]] T& get() const {
    using Plain = std::remove_const_t<T>;
    return *static_cast<T*>(find(detail::TypeId::of<Plain>(), std::is_const_v<T>, detail::type_name<T>()));
  }

  /// Null if there is none.
  template <class T>
  [[nodiscard]] const T* find() const {
    const Service* const found = find(detail::TypeId::of<T>());
    return found != nullptr ? static_cast<const T*>(found->object.get()) : nullptr;
  }

private:
  struct Service {
    detail::TypeId type;
    std::shared_ptr<void> object;
    bool read_only;
  };

  void put(Service service);
  [[nodiscard]] const Service* find(detail::TypeId type) const;
  [[nodiscard]] void* find(detail::TypeId type, bool only_to_read, std::string_view name) const;

  std::vector<Service> services_;
};

}  // namespace tickweave
