#include "render/compositor.hpp"

#include "render/caption.hpp"

namespace myxo {

Compositor::Compositor(Size size, const ClipPlan& plan)
    : size_(size), frames_per_second_(plan.frames_per_second), titles_(size) {
  if (plan.loops) loop_.emplace(size, plan.frames.value(), plan.frames_per_second);
  if (plan.sound) soundtrack_.emplace(plan.sound, plan.frames_per_second, plan.frames, plan.loops);
}

void Compositor::record(std::span<std::byte> pixels, const FrameExtras& extras, int copies,
                        Recorder& recorder) {
  if (!loop_) draw_words(pixels, extras);
  for (int left = copies; left > 0; --left, ++frames_done_) {
    std::span<std::byte> frame = pixels;
    // In a loop, each copy may be dissolved by a different amount.
    if (loop_) {
      if (left > 1) {
        copy_.assign(pixels.begin(), pixels.end());
        frame = copy_;
      }
      apply_loop(frame, recorder);
      draw_words(frame, extras);
    }
    recorder.add(frame);
    if (!soundtrack_) continue;
    std::optional<double> seconds = extras.music_seconds;
    if (seconds) *seconds -= left / frames_per_second_;
    recorder.add_sound(std::as_bytes(std::span<const SoundSample>(soundtrack_->next(seconds))));
  }
}

// An error must say where the frames are, as the recorder's own errors do.
void Compositor::apply_loop(std::span<std::byte> pixels, Recorder& recorder) {
  try {
    loop_->apply(frames_done_, pixels);
  } catch (const Error& error) {
    throw Error::failure(error.what(), recorder.cut_short());
  }
}

void Compositor::draw_words(std::span<std::byte> pixels, const FrameExtras& extras) {
  titles_.draw(extras.titles, pixels);
  if (!extras.caption.empty()) draw_caption(extras.caption, size_, pixels);
}

}  // namespace myxo
