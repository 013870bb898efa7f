// A scheduler for LuaJIT's coroutines, with ready arrays, an indexed heap, a keyed waiter table and pooled coroutines.

#include <lua.hpp>
#include <stdexcept>

#include "scheduling.hpp"

namespace bench {
namespace {

constexpr const char* script = R"lua(
local workload, tasks, ticking, sleeping, waiting, events_per_tick, IDLE, SPAWN, DEEP, BARE_RACE, CANCEL, order = ...
local create, resume, yield, floor = coroutine.create, coroutine.resume, coroutine.yield, math.floor
local count, now = 0, 0

-- A timer is a table that knows its place in the heap, so that it can be removed.
local heap, size = {}, 0
local function settle(timer, at)
  local due = timer.due
  while at > 1 do
    local up = floor(at / 2)
    local above = heap[up]
    if above.due <= due then break end
    heap[at], above.at, at = above, at, up
  end
  while at * 2 <= size do
    local down = at * 2
    if down < size and heap[down + 1].due < heap[down].due then down = down + 1 end
    local below = heap[down]
    if below.due >= due then break end
    heap[at], below.at, at = below, at, down
  end
  heap[at], timer.at = timer, at
end
local function arm(timer, ticks)
  timer.due, size = now + ticks, size + 1
  settle(timer, size)
end
local function disarm(timer)
  local last = heap[size]
  size = size - 1
  if last ~= timer then settle(last, timer.at) end
end

local joining, due, joined = {}, {}, 0
local function next_tick(task)
  joined = joined + 1
  joining[joined] = task
  yield()
end

local pool, pooled = {}, 0
local function worker(task, body, argument)
  while true do
    body(task, argument)
    pooled = pooled + 1
    pool[pooled] = task
    task, body, argument = yield()
  end
end
local function spawn(body, argument)
  local task
  if pooled > 0 then task, pooled = pool[pooled], pooled - 1 else task = create(worker) end
  assert(resume(task, task, body, argument))
end

local function new_timer(task) return {task = task, due = 0, at = 0} end
local function seed_of(index) return index * 1664525 % 4294967296 end
local function draw(state)
  state = (state * 69069 + 1) % 4294967296
  return state, 1 + floor(state * 600 / 4294967296)
end

local waiters, victims, log_keys, log_times, events = {}, {}, {}, {}, 0
local function ticker(task, depth)
  if depth > 1 then ticker(task, depth - 1) end
  while true do next_tick(task); count = count + 1 end
end
local function sleeper(task, index)
  local timer, state, ticks = new_timer(task), seed_of(index), 0
  while true do state, ticks = draw(state); arm(timer, ticks); yield(); count = count + 1 end
end
local function waiter(task, key)
  while true do waiters[key] = task; yield(); count = count + 1 end
end
local function brief(task) next_tick(task); count = count + 1 end
local function idler(task) arm(new_timer(task), 1000000); yield() end
local function racer(task)
  local soon, late = new_timer(task), new_timer(task)
  while true do
    arm(soon, 1); arm(late, 100)
    if yield() == soon then disarm(late); count = count + 1 else disarm(soon) end
  end
end
local function victim(task, index)
  local timer = victims[index] or new_timer(task)
  local _, ticks = draw(seed_of(index))
  victims[index], timer.task = timer, task
  arm(timer, ticks); yield(); count = count + 1
end

local function tick()
  now = now + 1
  local ready = joined
  joining, due, joined = due, joining, 0
  while size > 0 and heap[1].due <= now do
    local timer = heap[1]
    disarm(timer)
    resume(timer.task, timer)
  end
  for at = 1, ready do resume(due[at]) end
  for _ = 1, events_per_tick do
    local key, place = order[events % waiting + 1], events % 262144 + 1
    log_keys[place], log_times[place], events = key, now, events + 1
    local task = waiters[key]
    waiters[key] = false
    resume(task)
  end
end

for _ = 1, ticking do spawn(ticker, 1) end
for index = 0, sleeping - 1 do spawn(sleeper, index) end
for key = 0, waiting - 1 do spawn(waiter, key) end
local body = ({[IDLE] = idler, [DEEP] = ticker, [BARE_RACE] = racer})[workload]
for _ = 1, body and tasks or 0 do spawn(body, 8) end

local function prepare()
  for index = 0, workload == CANCEL and tasks - 1 or -1 do spawn(victim, index) end
  return count
end
local function step()
  if workload == CANCEL then
    for at = 1, tasks do
      local timer = victims[order[at]]
      disarm(timer)
      resume(timer.task)
    end
  elseif workload == IDLE then
    for _ = 1, 100 do tick(); count = count + 1 end
  else
    for _ = 1, workload == SPAWN and tasks or 0 do spawn(brief) end
    tick()
  end
  return count
end
return prepare, step
)lua";

class LuaJit final : public Contestant {
public:
  explicit LuaJit(const Cast& cast) {
    luaL_openlibs(lua());
    succeed(luaL_loadstring(lua(), script));
    for (const int value : {static_cast<int>(cast.workload), cast.tasks, cast.ticking, cast.sleeping, cast.waiting,
                            cast.events_per_tick}) {
      lua_pushinteger(lua(), value);
    }
    for (const Workload named :
         {Workload::idle, Workload::spawn, Workload::deep, Workload::bare_race, Workload::cancel})
      lua_pushinteger(lua(), static_cast<int>(named));
    lua_newtable(lua());
    int place = 0;
    for (const int value : shuffled(cast.workload == Workload::cancel ? cast.tasks : cast.waiting)) {
      lua_pushinteger(lua(), value);
      lua_rawseti(lua(), -2, ++place);
    }
    succeed(lua_pcall(lua(), 12, 2, 0));
  }

  void prepare() override { call(1); }
  void step() override { call(2); }
  [[nodiscard]] std::int64_t operations() const override { return count_; }

private:
  [[nodiscard]] lua_State* lua() const { return state_.get(); }

  void succeed(int status) const {
    if (status != 0) throw std::runtime_error{lua_tostring(lua(), -1)};
  }

  void call(int function) {
    lua_pushvalue(lua(), function);
    succeed(lua_pcall(lua(), 0, 1, 0));
    count_ = lua_tointeger(lua(), -1);
    lua_pop(lua(), 1);
  }

  std::unique_ptr<lua_State, void (*)(lua_State*)> state_{luaL_newstate(), lua_close};
  std::int64_t count_ = 0;
};

}  // namespace

std::unique_ptr<Contestant> on_luajit(const Cast& cast) { return std::make_unique<LuaJit>(cast); }

}  // namespace bench
