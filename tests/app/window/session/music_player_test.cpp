#include "app/window/session/music_player.hpp"

#include "app/window/session/session.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/sounds.hpp"

namespace myxo::test {
namespace {

using testing::HasSubstr;

class TimelineMedia : public testing::Test, protected ScratchFolder {
 protected:
  void SetUp() override {
    if (!is_on_path("ffmpeg")) GTEST_SKIP() << "There is no ffmpeg.";
  }

  void add_music(const std::string& name, const std::string& bytes) {
    music_.add(write(name, bytes));
    ASSERT_TRUE(eventually([&] {
      music_.update(timer_);
      return !music_.is_adding();
    }));
  }

  void finish_seek() {
    while (session_.playback.is_seeking()) session_.playback.advance(0.01);
  }

  std::string last_message() const { return messages_.all().empty() ? "" : messages_.all().back().text; }

  const ScopedVariable data_home_{"XDG_DATA_HOME", path("data").c_str()};
  // SDL then writes what it would have played to a file.
  const ScopedVariable driver_{"SDL_AUDIODRIVER", "disk"};
  const ScopedVariable output_{"SDL_DISKAUDIOFILE", path("heard").c_str()};
  Messages messages_;
  WakeTimer timer_;
  Session session_{cpu_device(), scene_of("life", {"world.size=32x32"}), messages_};
  KeyframeEditor& keyframes_ = session_.keyframes;
  MusicPlayer music_{session_.scene, session_.playback, keyframes_};
};

TEST_F(TimelineMedia, TheMusicIsHeardFromThePlayheadAndOnlyWhilePlaying) {
  // The wave's height says which second is being heard.
  add_music("stairs.wav", wav_of([](double time) { return (std::floor(time) + 1) / 8; }, 4));
  keyframes_.set_music_start(1);
  const auto heights_heard = [&] {
    const std::string bytes = read("heard");
    std::vector<int> heights;
    for (const SoundSample& sample :
         std::span(reinterpret_cast<const SoundSample*>(bytes.data()), bytes.size() / 4)) {
      if (heights.empty() ? sample[0] != 0 : sample[0] / 4000 != heights.back())
        heights.push_back(sample[0] / 4000);
    }
    return heights;
  };
  std::vector<int> expected;
  for (const int second : {2, 0}) {
    session_.playback.seek(session_.scene.run().clock().step_at(second));
    finish_seek();
    for (const bool plays : {true, false}) {
      session_.playback.set_playing(plays);
      expected.push_back(plays ? second + 2 : 0);
      ASSERT_TRUE(eventually([&] {
        music_.update(timer_);
        const std::vector<int> heights = heights_heard();
        return heights.size() >= expected.size() && heights.back() == expected.back();
      }));
    }
  }
  EXPECT_THAT(heights_heard(), testing::AllOf(testing::Each(testing::AnyOf(0, 2, 4)), testing::Contains(4)));
}

TEST_F(TimelineMedia, RefusedMusicAndWordsLeaveTheTimelineAsItWas) {
  add_music("drums.wav", wav_of(drum_at, 2));
  keyframes_.follow("view.glow", Signal::beats);
  ASSERT_TRUE(keyframes_.add_title());
  const Timeline before = keyframes_.timeline();
  EXPECT_EQ(before.length, 2);

  add_music("broken.mp3", "No sound");
  EXPECT_THAT(last_message(), HasSubstr("broken.mp3: is damaged"));
  EXPECT_FALSE(keyframes_.set_title(0, {"\u732b", 0, 1}));
  EXPECT_THAT(last_message(), HasSubstr("U+732B"));
  keyframes_.set_follower_value("view.glow", true, "7");
  EXPECT_THAT(last_message(), HasSubstr("view.glow"));
  keyframes_.add("view.glow", "0.1");
  EXPECT_THAT(last_message(), HasSubstr("follows the music"));
  EXPECT_TRUE(keyframes_.timeline() == before);
  EXPECT_NE(music_.sound(), nullptr);
}

TEST_F(TimelineMedia, KeysAndFollowersShareTheCameraAndAreRemovedApart) {
  add_music("drums.wav", wav_of(drum_at, 2));
  keyframes_.follow("view.zoom", Signal::beats);
  keyframes_.set_follower_value("view.zoom", true, "4");
  keyframes_.add("view.zoom");
  EXPECT_EQ(keyframes_.state_of("view.zoom"), KeyState::follows);
  EXPECT_EQ(keyframes_.state_of("view.x"), KeyState::at_playhead);
  session_.playback.seek(session_.scene.run().clock().step_at(0.27));
  finish_seek();
  EXPECT_GT(session_.scene.parameters().number("view.zoom"), 3);

  keyframes_.remove("view.x", 0);
  EXPECT_EQ(keyframes_.timeline().tracks.size(), 1);
  keyframes_.set_music_start(0.27);
  session_.editor.reset();
  keyframes_.select(SelectedFollower{"view.zoom"});
  keyframes_.remove_selection();
  EXPECT_EQ(session_.scene.parameters().number("view.zoom"), 1);
  EXPECT_FALSE(keyframes_.timeline().empty());
  keyframes_.select(SelectedMusic{});
  keyframes_.remove_selection();
  EXPECT_TRUE(keyframes_.timeline().empty());
}

}  // namespace
}  // namespace myxo::test
