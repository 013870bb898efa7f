#pragma once

#include <tickweave/core/detail/wire.hpp>

namespace tickweave::detail {

/// One call of a sync(): it writes the record's framing, or finds the saved field for each that the call asks for.
///
/// Nearly always the call asks for just what was saved, in that order, and fields are read as they come. At the first
/// difference the rest of the record is listed by name, and from then on the wire is moved to each field in turn.
class RecordCursor {
public:
  /// How to find the fields of one call of the archive.
  enum class Search : std::uint8_t { as_they_come, by_name, by_position };

  /// Syncs the version, and refuses one that is newer than `current`.
  RecordCursor(Wire& wire, int current) : wire_(&wire), version_(current) {
    if (wire.saving_tokens()) {
      wire.output.token(Tag::record, static_cast<std::uint64_t>(current));
    } else {
      sync_version();
    }
  }

  [[nodiscard]] int version() const { return version_; }

  /// Whether the record that is loading was saved without names.
  [[nodiscard]] bool unnamed() const { return unnamed_; }

  /// The quick way to begin a group of fields, which then come in order. False, with nothing done, if it would need
  /// their names.
  [[nodiscard]] bool at_known_fields(std::uint64_t key) {
    const NameTable::Id* const id = wire_->packed() || wire_->failed() ? nullptr : wire_->names->recent_id(key);
    return id != nullptr && at_fields(*id);
  }

  /// Begins a group of named fields. `key` is their quick_key().
  [[nodiscard]] Search begin_fields(NameTable::Names names, std::uint64_t key) {
    if (wire_->packed() || at_fields(names, key)) return Search::as_they_come;
    return search_rest();
  }

  /// The same, but only if they are what comes next, or the record is being saved. It must not be packed.
  [[nodiscard]] bool at_fields(NameTable::Names names, std::uint64_t key) {
    return at_fields(wire_->names->id_of(names, key));
  }

  [[nodiscard]] bool at_fields(NameTable::Id id) {
    if (!wire_->loading()) {
      wire_->output.fixed_token<4>(Tag::fields, id);
      return true;
    }
    if (listed_ || wire_->peek_word(Tag::fields) != id) return false;
    wire_->input.remove_prefix(5);
    return true;
  }

  /// Moves to a field of that group. False if the save lacks it.
  [[nodiscard]] bool go_to(std::string_view name, Search search) {
    return !wire_->failed() && (search == Search::as_they_come || look_up(name, search));
  }

  /// Moves to the next field that has no name, and gives its number.
  std::size_t go_to_unnamed() {
    if (wire_->loading() && !wire_->packed()) find_unnamed();
    return unnamed_fields_++;
  }

  /// Refuses any saved field that was not asked for.
  void end() { wire_->saving_tokens() ? wire_->output.tag(Tag::end) : end_loading(); }

private:
  struct Field {
    std::string_view name;
    std::string_view value;
    bool taken = false;
  };

  void sync_version();
  void end_loading();
  Search search_rest();
  void list_rest();
  bool look_up(std::string_view name, Search search);
  void find_unnamed();
  bool take(std::string_view name);

  Wire* wire_;
  int version_;
  bool unnamed_ = false;
  bool listed_ = false;
  std::size_t unnamed_fields_ = 0;
  std::vector<Field> rest_;
  std::size_t first_untaken_ = 0;
  std::string_view after_;  // What follows the record, once it is listed.
};

}  // namespace tickweave::detail
