#pragma once

#include <tickweave/gameplay.hpp>
#include <tickweave/gameplay/engine/animate.hpp>
#include <tickweave/gameplay/engine/collision.hpp>
#include <tickweave/gameplay/engine/engine.hpp>
#include <tickweave/gameplay/engine/notifications.hpp>
#include <tickweave/gameplay/engine/objectives.hpp>
#include <tickweave/gameplay/engine/overlay.hpp>
#include <tickweave/gameplay/engine/ui.hpp>
#include <tickweave/loop.hpp>
#include <tickweave/render.hpp>
