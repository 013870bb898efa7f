#include <cstdio>
#include <tickweave/core/result.hpp>
#include <tickweave/core/text.hpp>

namespace tickweave {

int report(const Error& error) {
  std::fputs((printable(error.message) + '\n').c_str(), stderr);
  return 1;
}

}  // namespace tickweave
