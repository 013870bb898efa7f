#include <algorithm>
#include <tickweave/core/detail/token_writer.hpp>

namespace tickweave::detail {

Bytes& TokenWriter::flush() {
  output_->resize(size());
  next_ = end_ = nullptr;
  return *output_;
}

// The string fills what it grows by with zeros, so that is kept small enough to stay in the cache.
void TokenWriter::grow(std::size_t count) {
  constexpr std::size_t most_growth = std::size_t{16} << 10U;
  const std::size_t written = size();
  output_->resize(written + count + growth_);
  growth_ = std::min(2 * growth_, most_growth);
  next_ = output_->data() + written;
  end_ = output_->data() + output_->size();
}

void TokenWriter::long_token(Tag tag, std::uint64_t number) {
  constexpr unsigned more_follows = 0x80;
  this->tag(tag);
  for (; number >= more_follows; number >>= 7U) fixed<1>(number | more_follows);
  fixed<1>(number);
}

}  // namespace tickweave::detail
