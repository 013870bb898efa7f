#include <bitset>
#include <set>
#include <tickweave/core/archive.hpp>
#include <tickweave/core/input_event.hpp>
#include <unordered_map>

#include "fuzz.hpp"

namespace {

namespace tw = tickweave;

enum class Side : std::uint8_t { guild, crown };
tw::EnumNames<Side> saved_names(Side /*any*/) { return {{Side::guild, "guild"}, {Side::crown, "crown"}}; }

// It has each kind of value, and each way to ask for a field. seeds/values holds some.
struct Tree {
  static constexpr std::string_view name = "tree";
  static constexpr int version = 2;

  std::tuple<std::int8_t, std::uint64_t, float, bool, std::bitset<2>> numbers;
  std::pair<std::chrono::duration<std::int32_t, std::ratio<1, 60>>, std::chrono::duration<float>> times;
  std::chrono::sys_seconds date;
  std::unordered_map<std::string, std::set<int>> bags;
  std::optional<Side> side;
  tw::Result<tw::InputEvent> input;
  std::vector<std::variant<std::monostate, tw::Vec2, Tree>> children;

  void sync(tw::Archive& archive) {
    archive("numbers", numbers, "times", times, "date", date, "bags", bags);
    archive.renamed("party", side);
    archive.dropped("motto");
    archive("input", input, "children", children);
    if (archive.version() >= 2) archive("side", side);
  }
};

}  // namespace

// What loads is saved and loaded again, unless it is an enumerator that has no name.
void fuzz(std::string_view input) try {
  const tw::Result<Tree> tree = tw::from_bytes<Tree>(input);
  if (!tree) return;
  const tw::Bytes bytes = tw::to_bytes(*tree);
  const tw::Result<Tree> again = tw::from_bytes<Tree>(bytes);
  require(again && tw::to_packed_bytes(again->numbers) == tw::to_packed_bytes(tree->numbers) &&
          again->bags == tree->bags);
} catch (const tw::Misuse& error) {
  require(std::string_view{error.what()}.find("lacks the enumerator") != std::string_view::npos);
}
