// Replaces operator new, to count its calls.

#include <cstdlib>
#include <new>

#include "harness.hpp"

namespace {

constinit thread_local std::int64_t calls = 0;  // NOLINT(*-avoid-non-const-global-variables): operator new has no other

void* counted(void* memory) {
  ++calls;
  return memory != nullptr ? memory : throw std::bad_alloc{};
}

}  // namespace

std::int64_t bench::allocations() { return calls; }

void* operator new(std::size_t bytes) { return counted(std::malloc(bytes)); }
void* operator new(std::size_t bytes, std::align_val_t alignment) {
  const auto step = static_cast<std::size_t>(alignment);
  return counted(std::aligned_alloc(step, (bytes + step - 1) / step * step));
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  std::free(memory);
}
