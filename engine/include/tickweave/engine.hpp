#pragma once

#include <tickweave/core/compiler.hpp>

#include <tickweave/engine/animate.hpp>
#include <tickweave/engine/collision.hpp>
#include <tickweave/engine/engine.hpp>
#include <tickweave/engine/notifications.hpp>
#include <tickweave/engine/objectives.hpp>
#include <tickweave/engine/run.hpp>
#include <tickweave/engine/standard_services.hpp>
#include <tickweave/engine/ui.hpp>
#include <tickweave/gameplay.hpp>
#include <tickweave/loop.hpp>
#include <tickweave/render.hpp>
