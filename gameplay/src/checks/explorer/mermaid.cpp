#include <tickweave/core/text.hpp>

#include "checks/explorer/step_map.hpp"

namespace tickweave::detail {
namespace {

using Node = StepMap::Node;

// Mermaid reads markup and entity codes even between quotes.
std::string label(std::string_view text) {
  std::string escaped = "\"";
  for (const char character : printable(text)) {
    const bool special = std::string_view{"\"#&<>`\\%$:|"}.find(character) != std::string_view::npos;
    escaped += special ? '#' + std::to_string(character) + ';' : std::string{character};
  }
  return escaped + (text.empty() ? " \"" : "\"");
}

std::string shaped(const Node& node) {
  const std::string text = label(node.name);
  if (!node.kind) return "((" + text + "))";
  if (node.is_choice) return "{" + text + "}";
  if (is_instant(*node.kind)) return "[[" + text + "]]";
  return node.kind == StepKind::play ? "([" + text + "])" : "[" + text + "]";
}

std::string id_of(std::size_t number) { return 'n' + std::to_string(number); }

class Chart {
public:
  explicit Chart(const std::vector<Node>& nodes) : nodes_(&nodes), members_(nodes.size()) {
    for (std::size_t number = 0; number != nodes.size(); ++number) {
      const Node& node = nodes[number];
      (node.owner ? members_[*node.owner] : scripts_[node.script]).push_back(number);
    }
  }

  std::string draw(const StepMap::Edges& edges) {
    std::size_t scripts = 0;
    for (const auto& [script, steps] : scripts_) add_box('q' + std::to_string(scripts++), script, steps, "  ");
    for (const auto& [ends, results] : edges) {
      std::string listed;
      for (const std::string& result : results) listed += (listed.empty() ? "" : ", ") + result;
      text_ += "  " + id_of(ends.first) + " -->" + (listed.empty() ? "" : '|' + label(listed) + '|') + ' ' +
               id_of(ends.second) + '\n';
    }
    for (std::size_t number = 0; number != nodes_->size(); ++number) {
      if (!(*nodes_)[number].reached) text_ += "  style " + id_of(number) + " stroke-dasharray: 4 4\n";
    }
    return text_;
  }

private:
  void add_box(const std::string& id, const std::string& title, const std::vector<std::size_t>& steps,
               const std::string& indent) {
    text_ += indent + "subgraph " + id + '[' + label(title) + "]\n";
    for (const std::size_t number : steps) {
      const Node& node = (*nodes_)[number];
      if (members_[number].empty()) {
        text_ += indent + "  " + id_of(number) + shaped(node) + '\n';
      } else {
        add_box(id_of(number), node.name + " (" + name_of(*node.kind) + ')', members_[number], indent + "  ");
      }
    }
    text_ += indent + "end\n";
  }

  const std::vector<Node>* nodes_;
  std::vector<std::vector<std::size_t>> members_;
  std::map<std::string, std::vector<std::size_t>> scripts_;
  std::string text_ = "flowchart LR\n";
};

}  // namespace

std::string to_mermaid(const std::vector<Node>& nodes, const StepMap::Edges& edges) { return Chart{nodes}.draw(edges); }

}  // namespace tickweave::detail
