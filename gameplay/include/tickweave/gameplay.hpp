#pragma once

#include <tickweave/core/compiler.hpp>

#include <tickweave/coro.hpp>
#include <tickweave/gameplay/game.hpp>
#include <tickweave/gameplay/log/common_events.hpp>
#include <tickweave/gameplay/log/game_log.hpp>
#include <tickweave/gameplay/save/save_slots.hpp>
#include <tickweave/gameplay/script/self.hpp>
#include <tickweave/gameplay/simulation/simulation.hpp>
