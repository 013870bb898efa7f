#pragma once

#include <tickweave/coro.hpp>
#include <tickweave/coro/loop/loop.hpp>
#include <tickweave/coro/loop/terminal.hpp>
