#pragma once

#include <tickweave/core/compiler.hpp>

#include <tickweave/render/display.hpp>
#include <tickweave/render/sheet.hpp>
#include <tickweave/render/sound.hpp>
#include <tickweave/render/stage.hpp>
#include <tickweave/render/tile_map.hpp>
