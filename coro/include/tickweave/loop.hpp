#pragma once

#include <tickweave/core/compiler.hpp>

#include <tickweave/coro.hpp>
#include <tickweave/coro/loop/loop.hpp>
#include <tickweave/coro/loop/terminal.hpp>
