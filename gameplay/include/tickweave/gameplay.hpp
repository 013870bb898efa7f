#pragma once

#include <tickweave/coro.hpp>
#include <tickweave/gameplay/common_events.hpp>
#include <tickweave/gameplay/game.hpp>
#include <tickweave/gameplay/game_log.hpp>
#include <tickweave/gameplay/save_slots.hpp>
