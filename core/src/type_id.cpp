#include <tickweave/core/type_id.hpp>

namespace tickweave::detail {

bool TypeId::has_name_of(const TypeId& other) const {
  const std::string_view name = linker_name_;
  if (name.empty() || name != other.linker_name_) return false;
  // The Itanium ABI writes a pointer to a function's local type as "PZ...". The others mark an unnamed namespace.
  const auto has = [name](std::string_view part) { return name.find(part) != std::string_view::npos; };
  return !name.starts_with("PZ") && !has("_GLOBAL__N") && !has("`anonymous");
}

}  // namespace tickweave::detail
