#include "fuzz.hpp"

#include "save/container.hpp"

std::string resealed(std::string_view file, std::size_t last) {
  using namespace tickweave::detail;
  std::string sealed{file.substr(0, preamble_size)};
  file.remove_prefix(sealed.size());
  constexpr std::size_t framing = block_head_size + block_tail_size;
  for (std::size_t block = 0; file.size() >= framing; ++block) {
    const std::size_t stated = *tickweave::from_bytes<std::uint32_t>(file.substr(0, 4));
    const std::size_t size = block == last ? file.size() - framing : std::min(stated, file.size() - framing);
    append_block(sealed, file.substr(block_head_size, size));
    file.remove_prefix(framing + size);
  }
  return sealed.append(file);
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's entry point
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  fuzz({data, size});
  return 0;
}
