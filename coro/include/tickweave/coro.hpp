#pragma once

#include <tickweave/core/compiler.hpp>

#include <tickweave/core/finally.hpp>
#include <tickweave/core/random.hpp>
#include <tickweave/coro/channel.hpp>
#include <tickweave/coro/combinators.hpp>
#include <tickweave/coro/cutscene.hpp>
#include <tickweave/coro/input.hpp>
#include <tickweave/coro/pacing.hpp>
#include <tickweave/coro/scope.hpp>
#include <tickweave/coro/tween.hpp>
