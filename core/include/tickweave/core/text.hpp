#pragma once

#include <string>
#include <string_view>
#include <tickweave/core/time.hpp>

namespace tickweave {

/// Decodes UTF-8. Each invalid sequence becomes U+FFFD.
[[nodiscard]] std::u32string decode_utf8(std::string_view text);

/// The same, into a string whose memory is used again.
void decode_utf8(std::string_view text, std::u32string& decoded);

[[nodiscard]] std::string encode_utf8(std::u32string_view text);

/// The text as one line that is safe to show on a terminal: control characters become `\u001b` and the like.
[[nodiscard]] std::string printable(std::string_view text);

/// A duration for people to read, such as `16.7 ms` or `2.5 s`.
[[nodiscard]] std::string to_text(Duration time);

}  // namespace tickweave
