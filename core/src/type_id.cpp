#include <tickweave/core/type_id.hpp>

namespace tickweave::detail {

bool TypeId::name_is_unique() const {
  // The Itanium ABI writes a pointer to a function's local type as "PZ...". The others mark an unnamed namespace.
  const auto has = [this](std::string_view part) { return linker_name_.find(part) != std::string_view::npos; };
  return !linker_name_.empty() && !linker_name_.starts_with("PZ") && !has("_GLOBAL__N") && !has("`anonymous");
}

}  // namespace tickweave::detail
