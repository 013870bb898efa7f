#include <tickweave/core/text.hpp>
#include <tickweave/gameplay/save/save_view.hpp>
#include <unordered_map>

#include "save/differences.hpp"
#include "save/game_state.hpp"
#include "save/tree_builder.hpp"

namespace tickweave {
namespace {

using detail::NameTable;

struct ShownEntry {
  EntryId id = 0;
  Duration time{};
  detail::Encoded event;
  void sync(Archive& archive) { archive("id", id, "time", time, "event", event); }
};

/// The parts of a save that lie outside its state.
struct Rest {
  std::map<std::string, std::vector<ShownEntry>> history;
  std::optional<Surroundings> surroundings;
  SaveInfo info;
  void sync(Archive& archive) { archive("history", history, "surroundings", surroundings, "info", info); }
};

/// Visits all of a save as the fields of one record. It fills `names` first, for the visitor's use.
Result<> walk_save(const SaveGame& save, NameTable& names, detail::ValueVisitor& visitor) {
  Result<NameTable> saved_names = detail::names_of(save);
  if (!saved_names) return fail("is damaged", saved_names.error());
  names = std::move(*saved_names);
  Rest rest{{}, save.surroundings, save.info};
  for (const detail::SavedHistory::Section& section : save.history.sections) {
    section.entries.each_from(0, [&](const detail::SavedEntry& entry) {
      rest.history[section.name].push_back({entry.id, entry.time, {Bytes{entry.event}}});
    });
  }
  const Bytes encoded_rest = detail::encode(rest, names);
  return walk_fields(save.state, names, visitor).and_then([&] { return walk_fields(encoded_rest, names, visitor); });
}

class JsonWriter final : public detail::ValueVisitor {
public:
  void open(Shape shape, std::size_t /*size*/) override {
    json += shape == Shape::list ? '[' : '{';
    closers_ += shape == Shape::list ? ']' : '}';
    has_members_ = false;
  }

  void close() override {
    const char closer = closers_.back();
    closers_.pop_back();
    if (std::exchange(has_members_, true)) new_line();
    json += closer;
  }

  void key(std::string_view name) override {
    item(0);
    json += detail::quoted(name) + ": ";
  }

  void item(std::size_t /*index*/) override {
    if (std::exchange(has_members_, true)) json += ',';
    new_line();
  }

  void leaf(std::string_view tokens) override { json += detail::leaf_as_json(tokens, names); }

  NameTable names;
  std::string json;

private:
  void new_line() { json.append("\n").append(2 * std::min<std::size_t>(closers_.size(), 40), ' '); }

  std::string closers_;
  bool has_members_ = false;
};

class FieldLister final : public detail::ValueVisitor {
public:
  void open(Shape shape, std::size_t size) override {
    if (shape != Shape::record && size == 0) fields.push_back({path_.text(), shape == Shape::list ? "[]" : "{}"});
    path_.open();
  }
  void close() override { path_.close(); }
  void key(std::string_view name) override { path_.key(name); }
  void item(std::size_t index) override { path_.item(std::to_string(index)); }
  void leaf(std::string_view tokens) override {
    using detail::Tag;
    const bool numbered = starts_with(tokens, Tag::enumerator) && !starts_with(tokens.substr(1), Tag::name);
    const bool unnamed = path_.text().find(".#1") != std::string::npos || starts_with(tokens, Tag::packed);
    fields.push_back({path_.text(), detail::leaf_as_json(tokens, names), numbered || unnamed});
  }

  NameTable names;
  std::vector<SaveField> fields;

private:
  detail::FieldPath path_;
};

}  // namespace

Result<std::string> to_json(const SaveGame& save) {
  JsonWriter writer;
  writer.open(JsonWriter::Shape::record, 0);
  if (const Result<> walked = walk_save(save, writer.names, writer); !walked) return fail(walked.error());
  writer.close();
  return std::move(writer.json);
}

Result<std::vector<SaveField>> fields_of(const SaveGame& save) {
  FieldLister lister;
  if (const Result<> walked = walk_save(save, lister.names, lister); !walked) return fail(walked.error());
  return std::move(lister.fields);
}

const SaveNode* SaveNode::find(std::string_view member) const {
  const auto found = std::ranges::find(members, member, &SaveNode::name);
  return found != members.end() ? &*found : nullptr;
}

Result<SaveNode> tree_of(const SaveGame& save) {
  NameTable names;
  detail::TreeBuilder builder{names};
  return walk_save(save, names, builder).map([&] { return std::move(builder.root); });
}

std::string SaveDifference::text() const {
  return printable(path) + ": " + first.value_or("absent") + ", then " + second.value_or("absent");
}

Result<std::vector<SaveDifference>> compare_saves(const SaveGame& first, const SaveGame& second) {
  const Result<std::vector<SaveField>> these = fields_of(first);
  if (!these) return fail("the first save", these.error());
  const Result<std::vector<SaveField>> those = fields_of(second);
  if (!those) return fail("the second save", those.error());

  std::unordered_multimap<std::string_view, const SaveField*> unmatched;
  for (const SaveField& field : *those) unmatched.emplace(field.path, &field);
  std::vector<SaveDifference> differences;
  std::vector<bool> matched(those->size());
  for (const SaveField& field : *these) {
    const auto other = unmatched.find(field.path);
    if (other == unmatched.end()) {
      differences.push_back({field.path, field.value, std::nullopt});
      continue;
    }
    if (other->second->value != field.value) differences.push_back({field.path, field.value, other->second->value});
    matched[static_cast<std::size_t>(other->second - those->data())] = true;
    unmatched.erase(other);
  }
  for (std::size_t at = 0; at != those->size(); ++at) {
    if (!matched[at]) differences.push_back({(*those)[at].path, std::nullopt, (*those)[at].value});
  }
  std::erase_if(differences, [](const SaveDifference& difference) {
    return difference.path == "info.saved_at" || difference.path == "info.thumbnail";
  });
  return differences;
}

std::string detail::first_difference(const SaveGame& first, const SaveGame& second) {
  const auto differences = compare_saves(first, second);
  return differences && !differences->empty() ? ": " + differences->front().text() : "";
}

std::string detail::first_out_of_order(const SaveGame& first, const SaveGame& second) {
  const std::vector<SaveField> these = fields_of(first).value_or(std::vector<SaveField>{});
  const std::vector<SaveField> those = fields_of(second).value_or(std::vector<SaveField>{});
  const auto same = [](const SaveField& a, const SaveField& b) { return a.path == b.path && a.value == b.value; };
  const auto differing = std::ranges::mismatch(these, those, same).in1;
  return differing != these.end() ? printable(differing->path) : "its end";
}

}  // namespace tickweave
