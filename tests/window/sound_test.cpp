#include <SFML/Audio.hpp>
#include <tickweave/render/window.hpp>

#include "support/catch.hpp"
#include "support/files.hpp"

TEST_CASE("WAV, OGG and FLAC load as effects and as music, and play") {
  const Scratch scratch;
  const std::string file = scratch / (std::string{"tone."} + GENERATE("wav", "ogg", "flac"));
  {
    sf::OutputSoundFile writer;
#if SFML_VERSION_MAJOR >= 3
    REQUIRE(writer.openFromFile(file, 8000, 1, {sf::SoundChannel::Mono}));
#else
    REQUIRE(writer.openFromFile(file, 8000, 1));
#endif
    const std::vector<std::int16_t> samples(2000);
    writer.write(samples.data(), samples.size());
  }
  for (const tw::Sound& sound : {must(tw::load_sound(file)), must(tw::load_music(file))}) {
    CHECK(sound.length == 250ms);
    const std::unique_ptr<tw::Voice> voice = sound.make_voice(true);
    REQUIRE(voice);
    voice->set_paused(false);
  }
  CHECK_THAT(error_of(tw::load_sound(scratch.write("text.wav", "not a sound"))),
             has("text.wav: is not a WAV, OGG or FLAC"));
  CHECK_THAT(error_of(tw::load_music(scratch / "none.ogg")), has("none.ogg: No such file"));
}
