#include <tickweave/core/detail/name_table.hpp>
#include <tickweave/core/detail/token_writer.hpp>

namespace tickweave::detail {
namespace {

// FNV-1a, of each name with a zero after it.
NameTable::Id portable_hash(NameTable::Names names) {
  constexpr std::uint32_t prime = 16777619;
  std::uint32_t hash = 2166136261;
  for (const std::string_view name : names) {
    for (const char character : name) hash = (hash ^ static_cast<unsigned char>(character)) * prime;
    hash *= prime;
  }
  return hash;
}

}  // namespace

Result<NameTable> NameTable::take(std::string_view& input) {
  constexpr std::size_t longest_name = 1000;
  const auto damaged = [] { return fail(Error{"its table of names is malformed"}); };
  NameTable table;
  const Token map = take_token(input);
  if (map.tag != Tag::map) return damaged();
  for (std::uint64_t entry = 0; entry != map.number; ++entry) {
    const Token id = take_token(input);
    const Token list = take_token(input);
    if (id.tag != Tag::name || list.tag != Tag::list || list.number == 0) return damaged();
    const auto [place, is_new] = table.lists_.try_emplace(static_cast<Id>(id.number));
    if (!is_new) return damaged();
    for (std::uint64_t at = 0; at != list.number; ++at) {
      const Token name = take_token(input);
      if (name.tag != Tag::text || name.bytes.size() > longest_name) return damaged();
      place->second.emplace_back(name.bytes);
    }
  }
  return table;
}

const Bytes& NameTable::encoded() {
  if (!encoded_.empty()) return encoded_;
  TokenWriter writer{&encoded_};
  writer.token(Tag::map, lists_.size());
  for (const auto& [id, names] : lists_) {
    writer.fixed_token<4>(Tag::name, id);
    writer.token(Tag::list, names.size());
    for (const std::string& name : names) {
      writer.token(Tag::text, name.size());
      writer.bytes(name);
    }
  }
  return writer.flush();
}

const std::vector<std::string>* NameTable::find(std::uint64_t id) const {
  const auto found = lists_.find(static_cast<Id>(id));
  return found != lists_.end() ? &found->second : nullptr;
}

// Two keys that want one slot can both stay.
NameTable::Id NameTable::look_further(Names names, std::uint64_t key) {
  Recent& first = recent_[key >> 57U];
  Recent& second = recent_[(key >> 50U) % recent_.size()];
  return ((first.key == 0 ? first : second) = Recent{key, find_or_add(names)}).id;
}

NameTable::Id NameTable::find_or_add(Names names) {
  for (Id id = portable_hash(names);; ++id) {
    const auto [place, is_new] = lists_.try_emplace(id, names.begin(), names.end());
    if (is_new) encoded_.clear();
    if (std::ranges::equal(place->second, names)) return id;
  }
}

}  // namespace tickweave::detail
