#include "events.hpp"

void emit_all(tickweave::GameLog& log) {
  log.emit(Unnamed{1});
  log.emit(tickweave::Killed{"rat", 10});
  log.emit(Private{});
}
