#include <tickweave/core/detail/record_cursor.hpp>

namespace tickweave::detail {

void RecordCursor::sync_version() {
  Wire& wire = *wire_;
  const int current = version_;
  auto saved = static_cast<std::uint64_t>(current);
  saved = wire.packed() ? wire.fixed<1>(saved) : wire.expect_number(Tag::record);
  if (!wire.loading()) return;
  if (saved > static_cast<std::uint64_t>(current)) {
    wire.refuse("a value has version " + std::to_string(saved) + ", which is newer than this build's " +
                std::to_string(current));
  }
  if (saved == 0) wire.refuse("a value has version 0");
  if (!wire.failed()) version_ = static_cast<int>(saved);
  unnamed_ = wire.packed() || !(starts_with(wire.input, Tag::fields) || starts_with(wire.input, Tag::end));
}

RecordCursor::Search RecordCursor::search_rest() {
  // A type whose fields have just been given names has them in the same order.
  list_rest();
  const bool none_named = std::ranges::all_of(rest_, [](const Field& field) { return field.name.empty(); });
  return none_named && first_untaken_ != rest_.size() ? Search::by_position : Search::by_name;
}

void RecordCursor::list_rest() {
  if (std::exchange(listed_, true)) return;
  std::string_view& input = wire_->input;
  const auto add = [&](std::string_view name) {
    if (rest_.emplace_back(Field{name, take_value(input)}).value.empty()) wire_->refuse("the data ends too soon");
  };
  while (!wire_->failed() && !starts_with(input, Tag::end)) {
    if (!starts_with(input, Tag::fields)) {
      add({});
    } else if (const std::vector<std::string>* const names = wire_->names->find(take_token(input).number)) {
      std::ranges::for_each(*names, add);
    } else {
      wire_->refuse("refers to names that are missing");
    }
  }
  if (!wire_->failed()) after_ = input.substr(1);
}

bool RecordCursor::take(std::string_view name) {
  const auto field = std::find_if(rest_.begin() + static_cast<std::ptrdiff_t>(first_untaken_), rest_.end(),
                                  [name](const Field& saved) { return !saved.taken && saved.name == name; });
  if (wire_->failed() || field == rest_.end()) return false;
  field->taken = true;
  wire_->input = field->value;
  while (first_untaken_ != rest_.size() && rest_[first_untaken_].taken) ++first_untaken_;
  return true;
}

bool RecordCursor::look_up(std::string_view name, Search search) {
  if (wire_->packed() || !wire_->loading()) return false;
  list_rest();
  if (search == Search::by_name) return take(name);
  if (take({})) return true;
  wire_->refuse("was saved without names, and with too few fields to reach '" + std::string{name} +
                "'. Load such saves under `if (archive.unnamed())`");
  return false;
}

void RecordCursor::find_unnamed() {
  if (!listed_ && !starts_with(wire_->input, Tag::fields) && !starts_with(wire_->input, Tag::end)) return;
  list_rest();
  if (take({})) return;
  wire_->refuse(first_untaken_ == rest_.size() ? "is not in the save. Name the fields, or give the type a new version"
                                               : "has no name, but the saved fields have");
}

void RecordCursor::end_loading() {
  if (wire_->packed()) return;
  if (!listed_ && wire_->take_if(Tag::end)) return;
  list_rest();
  if (wire_->failed()) return;
  wire_->input = after_;
  if (first_untaken_ == rest_.size()) return;
  const std::string name{rest_[first_untaken_].name};
  wire_->refuse(name.empty() ? "was saved with more fields than it has now"
                             : "has the saved field '" + name +
                                   "', which this build does not know. If it is gone, call archive.dropped(\"" + name +
                                   "\") or archive.renamed()");
}

}  // namespace tickweave::detail
