#include <tickweave/core/archive.hpp>
#include <tickweave/core/finally.hpp>

namespace tickweave {
namespace {

// A value that stands alone is this, its table of names, and its tokens.
constexpr std::string_view signature = "\x89TWV\r\n\x1a\n";

[[gnu::noinline]] void refuse_depth(Archive& archive) {
  archive.refuse("values nest more than " + std::to_string(Archive::max_depth) + " deep");
}

}  // namespace

Archive Archive::loading_from(std::string_view value, detail::NameTable& names) {
  using detail::Tag;
  static constexpr char nothing = static_cast<char>(Tag::nothing);
  if (value.empty()) value = {&nothing, 1};  // As an Encoded has it.
  if (detail::starts_with(value, Tag::packed))
    return Archive{{nullptr, detail::take_token(value).bytes, nullptr}, false};
  return Archive{{nullptr, value, &names}, false};
}

bool Archive::unnamed() {
  if (!loading() && wire_.packed()) refuse("a type whose sync() calls unnamed() cannot be packed");
  return record_ != nullptr && record_->unnamed();
}

void Archive::refuse_loose_field() { throw Misuse{"fields are named inside a sync()"}; }

void Archive::dropped(std::string_view name) { static_cast<void>(record().go_to(name, Search::by_name)); }

Result<> Archive::finish() {
  if (!wire_.input.empty()) refuse(std::to_string(wire_.input.size()) + " bytes are left over");
  if (wire_.failed()) return fail(*wire_.error);
  return {};
}

void Archive::sync_record(int version, void* value, void (*sync)(Archive&, void*)) {
  detail::RecordCursor record{wire_, version};
  detail::RecordCursor* const outer = std::exchange(record_, &record);
  const Finally leave{[this, outer] {
    record_ = outer;
    --depth_;
  }};
  if (++depth_ > max_depth) [[unlikely]]
    refuse_depth(*this);
  if (!wire_.failed()) sync(*this, value);
  record.end();
}

std::size_t Archive::begin_outermost() {
  if (!self_contained_) return 0;
  wire_.names = nullptr;
  if (loading() && !wire_.input.starts_with(signature)) return 0;
  own_names_ = std::make_unique<detail::NameTable>();
  wire_.names = own_names_.get();
  if (!loading()) return wire_.output.flush().append(signature).size();

  wire_.input.remove_prefix(signature.size());
  Result<detail::NameTable> names = detail::NameTable::take(wire_.input);
  if (names) *own_names_ = std::move(*names);
  if (!names) refuse(names.error().message);
  return 0;
}

void Archive::end_outermost(std::size_t start) {
  if (loading()) return;
  Bytes& output = wire_.output.flush();
  if (self_contained_) output.insert(start, own_names_->encoded());
}

void detail::Values::standard(Archive& archive, std::error_code& code) {
  std::string category = code.category().name();
  std::int32_t value = code.value();
  members(archive, category, value);
  ErrorCategories* const known = archive.categories_;
  if (!archive.loading()) {
    if (known != nullptr) known->add(code.category());
    return;
  }
  const std::error_category* const found = known != nullptr ? known->find(category) : ErrorCategories{}.find(category);
  code = found != nullptr ? std::error_code{value, *found} : std::error_code{};
  if (found == nullptr && known != nullptr) archive.refuse("the error category '" + category + "' is not known");
}

}  // namespace tickweave
