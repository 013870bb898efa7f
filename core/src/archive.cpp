#include <algorithm>
#include <tickweave/core/archive.hpp>

namespace tickweave {

void Archive::refuse(std::string cause) {
  if (!error_) error_.emplace(std::move(cause));
  input_ = {};
}

Result<> Archive::finish() {
  if (!input_.empty()) refuse(std::to_string(input_.size()) + " bytes are left over");
  if (error_) return fail(*error_);
  return {};
}

std::string_view Archive::ran_out() {
  refuse("the data ends too soon");
  return {};
}

bool Archive::enter(int current) {
  if (++depth_ > max_depth) refuse("values nest more than " + std::to_string(max_depth) + " deep");
  auto saved = static_cast<std::uint8_t>(current);
  sync_standard(saved);
  version_ = saved;
  if (version_ > current) {
    refuse("a value has version " + std::to_string(version_) + ", which is newer than this build's " +
           std::to_string(current));
  }
  if (version_ == 0) refuse("a value has version 0");
  return !error_;
}

std::size_t Archive::sync_choice(std::size_t choice, std::size_t choices) {
  auto byte = static_cast<std::uint8_t>(choice);
  sync_standard(byte);
  if (byte < choices) return byte;
  refuse("a flag or choice is out of range");
  return 0;
}

std::size_t Archive::sync_count(std::size_t count) {
  if (!loading() && count > std::numeric_limits<std::uint32_t>::max()) refuse("a container has over 4 billion items");
  auto stored = static_cast<std::uint32_t>(count);
  sync_standard(stored);
  return loading() && stored > input_.size() ? ran_out().size() : stored;
}

void Archive::sync_standard(std::string& text) {
  const std::size_t size = sync_count(text.size());
  if (loading()) {
    text = take(size);
  } else {
    *output_ += text;
  }
}

void Archive::sync_standard(std::error_code& code) {
  std::string category = code.category().name();
  std::int32_t value = code.value();
  (*this)(category, value);
  if (!loading()) {
    if (categories_ != nullptr) categories_->add(code.category());
    return;
  }
  const std::error_category* const found =
      categories_ != nullptr ? categories_->find(category) : ErrorCategories{}.find(category);
  code = found != nullptr ? std::error_code{value, *found} : std::error_code{};
  if (found == nullptr && categories_ != nullptr) refuse("the error category '" + category + "' is not known");
}

void Archive::sort_items(const std::vector<std::size_t>& starts) {
  if (starts.empty()) return;
  const Bytes written = output_->substr(starts.front());
  std::vector<std::string_view> items;
  for (std::size_t at = 0; at != starts.size(); ++at) {
    const std::size_t end = at + 1 == starts.size() ? output_->size() : starts[at + 1];
    items.push_back(std::string_view{written}.substr(starts[at] - starts.front(), end - starts[at]));
  }
  std::ranges::sort(items);
  output_->resize(starts.front());
  for (const std::string_view item : items) *output_ += item;
}

}  // namespace tickweave
