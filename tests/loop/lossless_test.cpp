// Twenty sockets are read under timeouts and races, while another thread writes to them.

#include <tickweave/coro/loop/asio.hpp>
#include <tickweave/loop.hpp>

#include <asio/ip/tcp.hpp>
#include <asio/read.hpp>
#include <asio/write.hpp>
#include <atomic>
#include <deque>
#include <thread>

#include "support/tasks.hpp"

namespace {

using asio::ip::tcp;

constexpr std::size_t sockets = 20;
constexpr std::size_t message_size = 8;

/// It carries the bytes 0, 1, 2 and so on, wrapping at a prime, so that any gap shows.
struct Line {
  explicit Line(tw::Loop& loop, asio::io_context& writers) : from(writers), to(loop.io()) {
    tcp::acceptor acceptor{loop.io(), {asio::ip::address_v4::loopback(), 0}};
    from.connect(acceptor.local_endpoint());
    from.set_option(tcp::no_delay{true});
    acceptor.accept(to);
  }

  void send_message() {
    std::array<std::uint8_t, message_size> message{};
    for (std::uint8_t& byte : message) byte = static_cast<std::uint8_t>(sent++ % 251);
    asio::write(from, asio::buffer(message));
  }

  void take(const tw::Result<std::size_t>& read) {
    for (const std::uint8_t byte : std::span{buffer}.first(read ? *read : read.error().transferred))
      in_order = in_order && byte == received++ % 251;
    open = read || read.error().code == asio::error::operation_aborted;
  }

  tcp::socket from;
  tcp::socket to;
  std::array<std::uint8_t, 60> buffer{};
  std::size_t sent = 0;
  std::size_t received = 0;
  bool in_order = true;
  bool open = true;
};

auto read_some(tw::Loop& loop, Line& line) {
  return line.to.async_read_some(asio::buffer(line.buffer), loop.use_task());
}

tw::Task<> read_with_timeout(tw::Loop& loop, Line& line, int& timeouts) {
  for (bool whole = false; line.open; whole = !whole) {
    std::optional<tw::Result<std::size_t>> read;
    if (whole) {
      read = co_await tw::timeout(asio::async_read(line.to, asio::buffer(line.buffer), loop.use_task()), 1ns);
    } else {
      read = co_await tw::timeout(read_some(loop, line), 1ns);
    }
    if (read) line.take(*read);
    if (!read) ++timeouts;
  }
}

tw::Task<> read_in_race(tw::Loop& loop, Line& a, Line& b) {
  while (a.open && b.open) {
    const auto first = co_await tw::race(read_some(loop, a), tw::next_tick(), read_some(loop, b));
    if (first.index() == 0) a.take(std::get<0>(first));
    if (first.index() == 2) b.take(std::get<2>(first));
  }
  for (Line& last = a.open ? a : b; last.open;) last.take(co_await read_some(loop, last));
}

tw::Task<> count_ticks(std::atomic<int>& ticks) {
  for (;;) {
    co_await tw::next_tick();
    ++ticks;
    ticks.notify_one();
  }
}

void send_and_receive(std::size_t messages) {
  tw::Loop loop{{.pace = tw::Pace::virtual_time}};
  asio::io_context writers;
  std::deque<Line> lines;
  std::vector<tw::Task<>> readers;
  int timeouts = 0;
  while (lines.size() < sockets) lines.emplace_back(loop, writers);
  for (std::size_t at = 0; at < sockets; at += 4) {
    readers.push_back(read_with_timeout(loop, lines[at], timeouts));
    readers.push_back(read_with_timeout(loop, lines[at + 1], timeouts));
    readers.push_back(read_in_race(loop, lines[at + 2], lines[at + 3]));
  }
  std::atomic<int> ticks = 0;
  const tw::Job counting = loop.scheduler().spawn(count_ticks(ticks));
  std::jthread writer{[&] {
    tw::Random random{1};
    for (std::size_t message = 0; message < messages; ++message) {
      random.pick(lines).send_message();
      if (random.chance(0.02)) ticks.wait(ticks);  // Or it would run ahead, and no read would ever wait.
    }
    for (Line& line : lines) line.from.shutdown(tcp::socket::shutdown_send);
  }};
  const tw::Stop why = loop.run(tw::all(std::move(readers)));
  CHECK(why == tw::Stop::finished);
  writer.join();
  for (const Line& line : lines) {
    CHECK(line.received == line.sent);
    CHECK(line.in_order);
  }
  CHECK(timeouts > 1000);
}

}  // namespace

TEST_CASE("reads that lose races and time out lose no byte") { send_and_receive(50'000); }

TEST_CASE("nor do they in a million messages", "[.million]") { send_and_receive(1'000'000); }

TEST_CASE("a socket that is closed just as its data arrives is not read") {
  tw::Loop loop{{.pace = tw::Pace::virtual_time}};
  asio::io_context writers;
  Line first{loop, writers};
  Line kicked{loop, writers};
  tw::Result<std::size_t> read;
  const tw::Job kick = loop.scheduler().spawn(then(read_some(loop, first), [&] { kicked.to.close(); }));
  const tw::Job victim = loop.scheduler().spawn(keep(read_some(loop, kicked), read));
  first.send_message();
  kicked.send_message();
  loop.run(tw::until([&] { return victim.done(); }));
  CHECK(!read);
}
