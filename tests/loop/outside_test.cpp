#include <tickweave/coro/loop/asio.hpp>
#include <tickweave/loop.hpp>

#include <asio/co_spawn.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/post.hpp>
#include <asio/read.hpp>
#include <asio/read_until.hpp>
#include <asio/steady_timer.hpp>
#include <asio/use_awaitable.hpp>
#include <asio/write.hpp>
#include <latch>
#include <thread>

#include "support/tasks.hpp"

namespace {

using asio::ip::tcp;

struct Loopback {
  Loopback() {
    client.connect(acceptor.local_endpoint());
    acceptor.accept(*server);
  }

  tw::Loop loop{{.rate = 1000}};
  tcp::acceptor acceptor{loop.io(), {asio::ip::address_v4::loopback(), 0}};
  tcp::socket client{loop.io()};
  std::unique_ptr<tcp::socket> server = std::make_unique<tcp::socket>(loop.io());
};

tw::Task<std::string> read_line(tw::Loop& loop, tcp::socket& socket) {
  std::string line;
  const auto read = co_await asio::async_read_until(socket, asio::dynamic_buffer(line), '\n', loop.use_task());
  co_return read ? line : read.error().message;
}

tw::Task<> greet(tw::Loop& loop, tcp::endpoint where) {
  tcp::socket socket{loop.io()};
  const tw::Result<> connected = co_await socket.async_connect(where, loop.use_task());
  const std::string text = connected ? "hello\n" : "";
  co_await asio::async_write(socket, asio::buffer(text), loop.use_task());
}

tw::Task<std::string> serve(tw::Loop& loop, tcp::acceptor& acceptor) {
  tw::Result<tcp::socket> socket = co_await acceptor.async_accept(loop.use_task());
  co_return co_await read_line(loop, socket.value());
}

}  // namespace

TEST_CASE_METHOD(Loopback, "tasks connect, accept, write and read through the token") {
  std::tuple<std::string, tw::Unit> result;
  loop.run(keep(tw::all(serve(loop, acceptor), greet(loop, acceptor.local_endpoint())), result));
  CHECK(std::get<0>(result) == "hello\n");
}

TEST_CASE_METHOD(Loopback, "an Asio error is a Result with its code, and the count of bytes before it") {
  asio::write(client, asio::buffer("ab", 2));
  client.close();
  std::array<char, 4> buffer{};
  tw::Result<std::size_t> result;
  loop.run(keep(asio::async_read(*server, asio::buffer(buffer), loop.use_task()), result));
  REQUIRE_FALSE(result);
  CHECK(result.error().code == asio::error::eof);
  CHECK(result.error().transferred == 2);
}

TEST_CASE_METHOD(Loopback, "a cancelled read lets go of its local buffer, and leaves later data alone") {
  asio::write(client, asio::buffer(std::string(100, 'x')));
  std::optional<std::string> line;
  loop.run(keep(tw::timeout(read_line(loop, *server), 5ms), line));
  CHECK_FALSE(line);

  tw::Job reader = loop.scheduler().spawn(read_line(loop, *server));
  asio::write(client, asio::buffer(std::string{"later\n"}));
  reader.cancel();
  loop.run(keep(read_line(loop, *server), line));
  CHECK(line == "later\n");
}

TEST_CASE_METHOD(Loopback, "a socket may be destroyed just before the task that reads it") {
  tw::Job reader = loop.scheduler().spawn(read_line(loop, *server));
  server.reset();
  reader.cancel();
  CHECK(loop.run(tw::next_tick()) == tw::Stop::finished);
}

TEST_CASE_METHOD(Loopback, "quitting does not wait for a silent socket or a long timer") {
  asio::steady_timer timer{loop.io(), 1h};
  CHECK(loop.run(tw::all(read_line(loop, *server), timer.async_wait(loop.use_task()),
                         then(tw::next_tick(), [&] { loop.quit(); }))) == tw::Stop::quit);
}

TEST_CASE_METHOD(
    Loopback,
    "operations that are always ready do not hold up the loop, and a raw handler's exception comes out of run") {
  const auto busy = [](tw::Loop& own) -> tw::Task<> {
    for (;;) co_await asio::post(own.io(), own.use_task());
  };
  CHECK(loop.run(tw::timeout(busy(loop), 3ms)) == tw::Stop::finished);
  asio::post(loop.io(), [] { throw std::runtime_error{"raw"}; });
  CHECK_THROWS_WITH(loop.run(busy(loop)), "raw");
}

TEST_CASE_METHOD(Loopback, "a read that has taken part of its bytes wins against its timeout, and says how many") {
  std::array<char, 4> buffer{};
  std::optional<tw::Result<std::size_t>> result;
  loop.run(keep(tw::timeout(asio::async_read(*server, asio::buffer(buffer), loop.use_task()), 2ms), result));
  CHECK_FALSE(result);
  asio::write(client, asio::buffer("ab", 2));
  server->wait(tcp::socket::wait_read);
  loop.run(keep(tw::timeout(asio::async_read(*server, asio::buffer(buffer), loop.use_task()), 2ms), result));
  CHECK(result.value().error().transferred == 2);
}

#ifdef ASIO_HAS_CO_AWAIT  // Asio 1.22 does not find Clang's coroutines.
TEST_CASE_METHOD(Loopback, "a cancelled co_spawn unwinds before the locals that it uses are destroyed") {
  Trace trace;
  const auto inner = [](tcp::socket& socket, Trace& to) -> asio::awaitable<void> {
    const Sentinel sentinel{to, "inner"};
    std::array<char, 4> buffer{};
    co_await asio::async_read(socket, asio::buffer(buffer), asio::use_awaitable);
  };
  loop.run(
      tw::timeout(guarded(asio::co_spawn(loop.io(), inner(*server, trace), loop.use_task()), trace, "outer"), 3ms));
  CHECK(trace == Trace{"~inner", "~outer"});
}
#endif

TEST_CASE_METHOD(Loopback, "a loop whose context was stopped still gets its I/O") {
  loop.io().stop();
  asio::write(client, asio::buffer(std::string{"line\n"}));
  std::string line;
  loop.run(keep(read_line(loop, *server), line));
  CHECK(line == "line\n");
}

TEST_CASE("background work runs on another thread, and its task resumes on the loop's") {
  tw::Loop loop{{.rate = 1000}};
  tw::Result<std::thread::id> worker;
  std::thread::id resumed;
  loop.run(then(keep(loop.background([] { return std::this_thread::get_id(); }), worker),
                [&] { resumed = std::this_thread::get_id(); }));
  CHECK(must(worker) != std::this_thread::get_id());
  CHECK(resumed == std::this_thread::get_id());

  std::tuple<tw::Result<>, tw::Result<int>, tw::Result<std::size_t>> results;
  loop.run(keep(tw::all(loop.background([] { throw std::runtime_error{"thrown"}; }),
                        loop.background([]() -> tw::Result<int> { return tw::fail("returned"); }),
                        loop.background([](const std::string& text) { return text.size(); }, std::string{"abc"})),
                results));
  CHECK(error_of(std::get<0>(results)) == "thrown");
  CHECK(error_of(std::get<1>(results)) == "returned");
  CHECK(std::get<2>(results) == 3U);
}

TEST_CASE("cancelled background work is asked to stop, and its task never resumes") {
  Trace trace;
  std::latch begun{1};
  bool stopped = false;
  {
    tw::Loop loop{{.rate = 1000}};
    tw::Job job = loop.scheduler().spawn(note(loop.background([&](std::stop_token stop) {
      begun.count_down();
      while (!stop.stop_requested()) std::this_thread::yield();
      stopped = true;
    }),
                                              trace, "resumed"));
    begun.wait();
    job.cancel();
    loop.run(tw::delay(3ms));
  }
  CHECK(stopped);
  CHECK(trace.empty());
}
