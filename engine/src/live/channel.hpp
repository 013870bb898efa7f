#pragma once

#include <span>
#include <tickweave/core/time.hpp>

#include "live/protocol.hpp"

namespace tickweave::live {

/// One end of a stream between two processes. Only wait() ever blocks, so neither can hang the other.
class Stream {
public:
  /// It takes over the descriptor.
  explicit Stream(int descriptor);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream();

  /// Returns once one of them can be read or written, or after `time`.
  static void wait(std::span<const Stream* const> streams, Duration time);

  /// Writes and reads as much as can be now.
  void exchange();

  /// Whether the other end has gone, and all that it wrote has been read.
  [[nodiscard]] bool closed() const { return closed_; }
  [[nodiscard]] bool writing() const { return !outgoing.empty(); }

  Bytes incoming;
  Bytes outgoing;  ///< Append to it.

private:
  int descriptor_;
  std::size_t written_ = 0;  // Of outgoing.
  bool closed_ = false;
};

/// A stream of messages, each after its size.
class Channel : public Stream {
public:
  using Stream::Stream;

  void send(const Message& message);

  /// Nothing if no whole one has come.
  [[nodiscard]] std::optional<Message> receive();
};

}  // namespace tickweave::live
