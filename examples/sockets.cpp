// Gameplay awaits a loopback socket and a load on another thread, and the loop keeps ticking meanwhile.

#include <iostream>
#include <tickweave/core/files.hpp>
#include <tickweave/coro/loop/asio.hpp>
#include <tickweave/loop.hpp>

#include <asio/ip/tcp.hpp>
#include <asio/read_until.hpp>
#include <asio/write.hpp>

namespace tw = tickweave;
using asio::ip::tcp;
using namespace std::chrono_literals;

tw::Task<> herald(tw::Loop& loop, tcp::acceptor& acceptor) {
  auto socket = co_await acceptor.async_accept(loop.use_task());
  const std::string news = "The bridge is open.\n";
  if (socket) co_await asio::async_write(*socket, asio::buffer(news), loop.use_task());
}

tw::Task<tw::Result<std::string>> hear_news(tw::Loop& loop, tcp::endpoint from) {
  tcp::socket socket{loop.io()};
  const auto connected = co_await socket.async_connect(from, loop.use_task());
  if (!connected) co_return tw::fail(connected.error());
  std::string line;
  const auto read = co_await asio::async_read_until(socket, asio::dynamic_buffer(line), '\n', loop.use_task());
  co_return read.map([&line](std::size_t) { return line; });
}

tw::Task<> play(tw::Loop& loop, std::string file) {
  tcp::acceptor acceptor{loop.io(), {asio::ip::address_v4::loopback(), 0}};
  const tw::Job server = loop.scheduler().spawn(herald(loop, acceptor));
  const auto news = co_await tw::timeout(hear_news(loop, acceptor.local_endpoint()), 10s);
  std::cout << (news && *news ? **news : "No news came.\n");

  const auto loaded = co_await loop.background([](const std::string& path) { return tw::read_file(path); }, file);
  std::cout << (loaded ? "Loaded " + std::to_string(loaded->size()) + " bytes." : loaded.error().message) << '\n';
}

int main(int argc, char** argv) {
  tw::Loop loop;
  loop.run(play(loop, argv[argc - 1]));  // The file that is named, or else this program.
}
