// The tutorial's game. tests/consumers/check also builds it against the package, and plays it.

#include "tutorial-cpp-1"
#include "tutorial-cpp-2"
#include "tutorial-cpp-3"
#include "tutorial-cpp-4"
#include "tutorial-cpp-5"
#include "tutorial-cpp-6"
