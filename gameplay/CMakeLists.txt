tickweave_library(gameplay
  src/game.cpp src/inspection.cpp
  src/checks/explorer/dead_ends.cpp src/checks/explorer/explorer.cpp src/checks/explorer/mermaid.cpp
  src/checks/explorer/player.cpp src/checks/explorer/search.cpp src/checks/explorer/state_space.cpp
  src/checks/explorer/step_map.cpp
  src/checks/load_changes.cpp src/checks/patch_check.cpp src/checks/reload_check.cpp src/checks/trial.cpp
  src/log/game_log.cpp src/log/saved_entries.cpp src/log/waiter_index.cpp
  src/save/container.cpp src/save/format_1.cpp src/save/save_game.cpp src/save/save_requests.cpp src/save/save_slots.cpp
  src/save/save_view.cpp src/save/value_walk.cpp
  src/script/behaviours/actor_table.cpp src/script/behaviours/behaviour_groups.cpp
  src/script/behaviours/behaviour_resuming.cpp src/script/behaviours/behaviour_runner.cpp
  src/script/behaviours/behaviour_saving.cpp src/script/behaviours/behaviour_scripts.cpp
  src/script/behaviours/entry_label.cpp src/script/behaviours/held.cpp src/script/behaviours/journal.cpp
  src/script/behaviours/lanes.cpp src/script/behaviours/mind.cpp
  src/script/event_steps.cpp src/script/group_steps.cpp src/script/live_step.cpp src/script/phrase.cpp
  src/script/quest_book.cpp src/script/quest_events.cpp src/script/quest_resuming.cpp src/script/quest_run.cpp
  src/script/quest_runner.cpp src/script/quest_table.cpp src/script/review.cpp src/script/services.cpp
  src/script/skipping.cpp src/script/step_lookup.cpp src/script/step_record.cpp src/script/steps.cpp
  src/simulation/field_hashes.cpp src/simulation/outside_calls.cpp src/simulation/outside_result.cpp src/simulation/recorder.cpp
  src/simulation/replay.cpp src/simulation/replayer.cpp src/simulation/requests.cpp src/simulation/simulation.cpp
  src/simulation/reloading.cpp src/simulation/rewind_key.cpp src/simulation/rewinder.cpp
  src/simulation/looping.cpp src/simulation/seeking.cpp src/simulation/simulation_game.cpp src/simulation/simulation_timeline.cpp
  src/simulation/succession.cpp src/simulation/timeline.cpp)
# Each on its own, so that a program without the inspector or live reload is linked without it.
set_source_files_properties(src/inspection.cpp src/simulation/succession.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(tickweave_gameplay PRIVATE src)
target_include_directories(tickweave_gameplay SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(tickweave_gameplay PUBLIC tickweave::coro 
  PRIVATE Threads::Threads $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
