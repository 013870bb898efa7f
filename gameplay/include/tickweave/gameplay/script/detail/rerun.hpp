#pragma once

#include <tickweave/gameplay/script/detail/journal.hpp>

namespace tickweave::detail {

/// Thrown through a behaviour whose code does not fit its saved journal.
struct Misfit {};

/// One saved journal, as a load hands it back to the steps that ask for it.
class Rerun {
public:
  /// `journal` is one whole value.
  Rerun(std::string_view journal, NameTable& names);

  [[nodiscard]] bool next_is(Label label) {
    Wire& wire = Values::wire_of(archive);
    const std::string_view next = wire.input;
    return next.size() > label_size && starts_with(next, Tag::alternative) && starts_with(next.substr(1), Tag::name) &&
           little_endian<4>(next.substr(2)) == wire.names->id_of(label());
  }

  /// Takes the next entry's label, if it is this one. Its value is then read from `archive`.
  [[nodiscard]] bool take(Label label) {
    if (!next_is(label)) return false;
    Values::wire_of(archive).input.remove_prefix(label_size);
    return true;
  }

  [[nodiscard]] bool used_up() { return Values::wire_of(archive).input.empty(); }

  /// For a message: the next entry's label in quotes, or `nothing more`.
  [[nodiscard]] std::string describe_next();

  [[nodiscard]] std::string describe_misfit(Label code);

  Archive archive;
  std::string problem;               // Empty while it fits.
  int effects_before_unwinding = 0;  // Zero unless Misfit has yet to be thrown for that problem.

private:
  static constexpr std::size_t label_size = 6;
};

}  // namespace tickweave::detail
