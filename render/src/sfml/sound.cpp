#include <SFML/Audio.hpp>
#include <algorithm>
#include <ostream>
#include <tickweave/core/files.hpp>
#include <tickweave/render/window.hpp>

#include "audio_device.hpp"

namespace tickweave {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t max_effect_samples = std::uint64_t{1} << 27;

template <class Source>
class SfmlVoice final : public Voice {
public:
  template <class... Args>
  SfmlVoice(std::shared_ptr<const void> data, bool looping, Args&... args) : data_(std::move(data)), source(args...) {
    set_looping(looping);
  }

  void set_looping(bool looping) {
#if SFML_VERSION_MAJOR >= 3
    source.setLooping(looping);
#else
    source.setLoop(looping);
#endif
  }

  void set_volume(float volume) override { source.setVolume(volume > 0 ? std::min(volume, 1.0F) * 100 : 0); }

  void set_paused(bool paused) override {
    if (std::exchange(paused_, paused) == paused) return;
    // Playing a source that has run out would start it again.
    if (paused) {
      source.pause();
    } else if (!std::exchange(begun_, true) || source.getStatus() == sf::SoundSource::Status::Paused) {
      source.play();
    }
  }

private:
  std::shared_ptr<const void> data_;
  bool paused_ = true;
  bool begun_ = false;

public:
  Source source;  // After what it plays, so that it stops first.
};

/// Decoded samples. They reach the audio device only when first played, since asking for a buffer opens that.
struct Effect {
  std::vector<std::int16_t> samples;
  unsigned channels = 0;
  unsigned rate = 0;
#if SFML_VERSION_MAJOR >= 3
  std::vector<sf::SoundChannel> channel_map;
#endif
  std::optional<sf::SoundBuffer> buffer;

  bool upload() {
#if SFML_VERSION_MAJOR >= 3
    return buffer.emplace().loadFromSamples(samples.data(), samples.size(), channels, rate, channel_map);
#else
    return buffer.emplace().loadFromSamples(samples.data(), samples.size(), channels, rate);
#endif
  }
};

/// Opens the file, and gives its length.
Result<Duration> open(sf::InputSoundFile& file, const fs::path& path) {
  if (const auto readable = read_file_start(path, 0); !readable) return fail(readable.error());
  if (!file.openFromFile(path.string()) || file.getChannelCount() == 0 || file.getSampleRate() == 0) {
    return fail(path.string() + ": is not a WAV, OGG or FLAC file that can be read");
  }
  const std::uint64_t frames = file.getSampleCount() / file.getChannelCount();
  return to_duration(std::chrono::duration<double>{static_cast<double>(frames) / file.getSampleRate()});
}

}  // namespace

std::shared_ptr<const void> detail::open_audio_device() {
  std::streambuf* const errors = sf::err().rdbuf(nullptr);
  // A source keeps its volume only if there is a device behind it.
  auto probe = std::make_shared<sf::Music>();
  probe->setVolume(50);
  if (probe->getVolume() != 50) probe.reset();
  sf::err().rdbuf(errors);
  return probe;
}

Result<Sound> load_sound(const fs::path& path) {
  sf::InputSoundFile file;
  const Result<Duration> length = open(file, path);
  if (!length) return fail(length.error());
  if (file.getSampleCount() > max_effect_samples) {
    return fail(path.string() + ": is over the limit of " + std::to_string(max_effect_samples) +
                " samples; load it as music");
  }
  const auto effect = std::make_shared<Effect>();
  effect->channels = file.getChannelCount();
  effect->rate = file.getSampleRate();
#if SFML_VERSION_MAJOR >= 3
  effect->channel_map = file.getChannelMap();
#endif
  effect->samples.resize(file.getSampleCount());
  if (!effect->samples.empty() && file.read(effect->samples.data(), effect->samples.size()) != effect->samples.size()) {
    return fail(path.string() + ": is cut short or damaged");
  }
  return Sound{*length, [effect](bool looping) -> std::unique_ptr<Voice> {
                 if (!effect->buffer && effect->upload()) effect->samples = std::vector<std::int16_t>{};
                 return std::make_unique<SfmlVoice<sf::Sound>>(effect, looping, *effect->buffer);
               }};
}

Result<Sound> load_music(const fs::path& path) {
  sf::InputSoundFile file;
  const Result<Duration> length = open(file, path);
  if (!length) return fail(length.error());
  return Sound{*length, [name = fs::absolute(path).string()](bool looping) -> std::unique_ptr<Voice> {
                 auto device = detail::open_audio_device();
                 if (!device) return nullptr;
                 auto voice = std::make_unique<SfmlVoice<sf::Music>>(std::move(device), looping);
                 if (!voice->source.openFromFile(name)) return nullptr;
                 voice->set_looping(looping);
                 return voice;
               }};
}

}  // namespace tickweave
