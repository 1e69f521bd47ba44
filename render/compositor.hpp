#pragma once

#include "render/loop_dissolve.hpp"
#include "render/soundtrack.hpp"
#include "render/title_picture.hpp"

namespace myxo {

// What holds for the whole of a clip.
struct ClipPlan {
  int frames_per_second = 30;
  std::optional<std::int64_t> frames;  // Empty if the clip goes on until it is stopped. A loop needs it.
  bool loops = false;
  std::shared_ptr<const Sound> sound;  // Null for a silent clip.
};

// What goes with one painted frame.
struct FrameExtras {
  std::string caption;
  std::vector<ShownTitle> titles;
  // The second of the piece of music at which the frame ends. It is empty while the music is not playing.
  std::optional<double> music_seconds;
};

// Turns painted frames into those of a clip. It dissolves the end of a loop, draws the titles and the caption
// over that, and adds the sound.
class Compositor {
 public:
  Compositor(Size size, const ClipPlan& plan);

  // Gives the recorder the frame `copies` times. It may change the pixels.
  void record(std::span<std::byte> pixels, const FrameExtras& extras, int copies, Recorder& recorder);

 private:
  void apply_loop(std::span<std::byte> pixels, Recorder& recorder);
  void draw_words(std::span<std::byte> pixels, const FrameExtras& extras);

  Size size_;
  double frames_per_second_;
  TitlePainter titles_;
  std::optional<LoopDissolve> loop_;
  std::optional<Soundtrack> soundtrack_;
  std::vector<std::byte> copy_;
  std::int64_t frames_done_ = 0;
};

}  // namespace myxo
