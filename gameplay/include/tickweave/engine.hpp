#pragma once

#include <tickweave/gameplay.hpp>
#include <tickweave/gameplay/engine/animate.hpp>
#include <tickweave/gameplay/engine/engine.hpp>
#include <tickweave/gameplay/engine/notifications.hpp>
#include <tickweave/loop.hpp>
#include <tickweave/render.hpp>
