#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>

#include "live/channel.hpp"

namespace tickweave::live {

Stream::Stream(int descriptor) : descriptor_(descriptor) { ::fcntl(descriptor_, F_SETFD, FD_CLOEXEC); }

Stream::~Stream() { ::close(descriptor_); }

void Stream::wait(std::span<const Stream* const> streams, Duration time) {
  std::vector<pollfd> watched;
  for (const Stream* const stream : streams) {
    const auto events = static_cast<short>(stream->writing() ? POLLIN | POLLOUT : POLLIN);
    if (!stream->closed_) watched.push_back({stream->descriptor_, events, 0});
  }
  ::poll(watched.data(), watched.size(), static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(time).count()));
}

void Stream::exchange() {
  while (written_ < outgoing.size()) {
    const ssize_t count =
        ::send(descriptor_, &outgoing[written_], outgoing.size() - written_, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (count <= 0) break;
    written_ += static_cast<std::size_t>(count);
  }
  if (written_ == outgoing.size()) outgoing.erase(0, std::exchange(written_, 0));

  std::array<char, std::size_t{1} << 16U> buffer;  // NOLINT(*-member-init): recv() fills it
  while (!closed_) {
    const ssize_t count = ::recv(descriptor_, buffer.data(), buffer.size(), MSG_DONTWAIT);
    if (count < 0 && (errno == EAGAIN || errno == EINTR)) return;
    closed_ = count <= 0;
    if (count > 0) incoming.append(buffer.data(), static_cast<std::size_t>(count));
  }
}

}  // namespace tickweave::live
