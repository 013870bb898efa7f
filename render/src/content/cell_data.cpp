#include "cell_data.hpp"

#include <nettle/base64.h>
#include <zstd.h>
#define ZLIB_CONST
#include <zlib.h>

#include <bit>
#include <charconv>
#include <cstring>

namespace tickweave::detail {
namespace {

static_assert(std::endian::native == std::endian::little && sizeof(Cell) == 4, "cells are decoded in place");

using Binary = std::vector<std::uint8_t>;

[[noreturn]] void refuse_count(std::size_t count) {
  throw Refusal{"its data does not hold the " + std::to_string(count) + " cells that its size calls for"};
}

Binary from_base64(const std::string& text) {
  Binary bytes(BASE64_DECODE_LENGTH(text.size()) + 1);
  std::size_t size = bytes.size();
  base64_decode_ctx context{};
  base64_decode_init(&context);
  if (base64_decode_update(&context, &size, bytes.data(), text.size(), text.data()) == 0 ||
      base64_decode_final(&context) == 0) {
    throw Refusal{"its data is not valid base64"};
  }
  bytes.resize(size);
  return bytes;
}

// For zlib and gzip alike. True if it fills `to` exactly.
bool inflate_into(std::span<std::byte> to, const Binary& from) {
  constexpr int either_header = 32;
  z_stream stream{};
  if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) return false;
  stream.next_in = from.data();
  stream.avail_in = static_cast<uInt>(from.size());
  stream.next_out = reinterpret_cast<Bytef*>(to.data());
  stream.avail_out = static_cast<uInt>(to.size());
  const bool whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
  inflateEnd(&stream);
  return whole;
}

std::vector<Cell> from_binary(const Binary& bytes, const std::string& compression, std::size_t count) {
  if (compression.empty() && bytes.size() != count * sizeof(Cell)) refuse_count(count);
  std::vector<Cell> cells(count);
  const std::span<std::byte> to = std::as_writable_bytes(std::span{cells});
  bool whole = true;
  if (compression.empty()) {
    std::memcpy(to.data(), bytes.data(), to.size());
  } else if (compression == "zlib" || compression == "gzip") {
    whole = inflate_into(to, bytes);
  } else if (compression == "zstd") {
    whole = ZSTD_decompress(to.data(), to.size(), bytes.data(), bytes.size()) == to.size();
  } else {
    throw Refusal{"the compression '" + compression + "' is not supported"};
  }
  if (!whole) throw Refusal{"its " + compression + " data is damaged, or does not match its size"};
  return cells;
}

std::vector<Cell> from_list(std::span<const Json> list, std::size_t count) {
  if (list.size() != count) refuse_count(count);
  std::vector<Cell> cells(count);
  for (std::size_t at = 0; at != count; ++at) {
    const auto* const bits =
        list[at].is_number_unsigned() ? list[at].get_ptr<const Json::number_unsigned_t*>() : nullptr;
    if (bits == nullptr || *bits > UINT32_MAX) throw Refusal{"cell " + std::to_string(at) + " is not a tile id"};
    cells[at].bits = static_cast<std::uint32_t>(*bits);
  }
  return cells;
}

std::vector<Cell> from_csv(const std::string& text, std::size_t count) {
  const char* at = text.c_str();
  const auto skip_space = [&at] {
    while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t') ++at;
  };
  std::vector<Cell> cells;
  cells.reserve(std::min(count, text.size()));
  for (const char* const end = at + text.size();; ++at) {
    skip_space();
    const auto [after, error] = std::from_chars(at, end, cells.emplace_back().bits);
    if (error != std::errc{}) throw Refusal{"cell " + std::to_string(cells.size() - 1) + " is not a tile id"};
    at = after;
    skip_space();
    if (at == end || cells.size() > count) break;
    if (*at != ',') throw Refusal{"its data is not numbers between commas"};
  }
  if (cells.size() != count) refuse_count(count);
  return cells;
}

}  // namespace

std::vector<Cell> read_cells(const Fields& layer, const Fields& holder, std::size_t count) {
  if (count == 0) return {};
  const Json* const data = holder.find("data");
  if (data == nullptr || !data->is_string()) return from_list(holder.list("data"), count);
  const auto& text = data->get_ref<const std::string&>();
  const std::string encoding = layer.text("encoding", "base64");
  if (encoding == "base64") return from_binary(from_base64(text), layer.text("compression"), count);
  if (encoding != "csv") throw Refusal{"the encoding '" + encoding + "' is not supported"};
  return from_csv(text, count);
}

}  // namespace tickweave::detail
