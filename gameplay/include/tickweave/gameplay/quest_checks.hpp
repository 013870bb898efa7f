#pragma once

// Helpers for your own tests. They need no test framework.

#include <tickweave/gameplay/checks/explorer.hpp>
#include <tickweave/gameplay/checks/patch_check.hpp>
#include <tickweave/gameplay/checks/reload_check.hpp>
