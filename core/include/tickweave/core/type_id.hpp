#pragma once

#include <string_view>
#include <typeinfo>

namespace tickweave::detail {

/// The compiler's name for T, for people to read.
template <class T>
[[nodiscard]] constexpr std::string_view type_name() {
#ifdef __GNUC__
  const std::string_view signature = __PRETTY_FUNCTION__;
  const std::string_view rest = signature.substr(signature.find("T = ") + 4);
  return rest.substr(0, rest.find_first_of(";]"));
#else
  return typeid(T).name();
#endif
}

/// Its address stands for T within one program or shared library.
template <class T>
inline constexpr char type_tag = 0;

/// Tells types apart, also across shared libraries, each of which has its own type_tag for the same type.
class TypeId {
public:
  template <class T>
  [[nodiscard]] static TypeId of() {
#if defined(__cpp_rtti)
    return {&type_tag<T>, typeid(T*).name()};
#else
    return {&type_tag<T>, ""};
#endif
  }

  /// A quick test, which can miss a type of another shared library.
  [[nodiscard]] bool is_plainly(const TypeId& other) const { return tag_ == other.tag_; }

  friend bool operator==(const TypeId& a, const TypeId& b) { return a.tag_ == b.tag_ || a.has_name_of(b); }

private:
  TypeId(const void* tag, const char* linker_name) : tag_(tag), linker_name_(linker_name) {}

  /// False for a type inside an unnamed namespace or a function, since another file can have one of the same name.
  [[nodiscard]] bool has_name_of(const TypeId& other) const;

  const void* tag_;
  const char* linker_name_;  // Empty without RTTI.
};

}  // namespace tickweave::detail
