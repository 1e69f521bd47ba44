#include "sim/files/png_chunks.hpp"

#include <png.h>
#include <zlib.h>

namespace myxo {
namespace {

// The signature and the IHDR chunk, which must come first.
constexpr std::size_t png_heading = 33;
constexpr const char* words_keyword = "Myxo words";

std::string big_endian(std::uint32_t number) {
  std::string bytes(sizeof(number), '\0');
  png_save_uint_32(reinterpret_cast<png_bytep>(bytes.data()), number);
  return bytes;
}

// This is a separate function because libpng reports an error by a longjmp, which would skip destructors.
bool reads_heading(png_structp png, png_infop info) {
  // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp)
  if (setjmp(png_jmpbuf(png)) != 0) return false;
  png_read_info(png, info);
  return true;
}

std::string text_chunks(const std::vector<PngText>& texts) {
  std::string chunks;
  for (const auto& [keyword, text] : texts) {
    // The zeros end the keyword, and say that the text is not compressed and has no language.
    const std::string chunk = fmt::format("iTXt{}{}{}", keyword, std::string(5, '\0'), text);
    chunks += big_endian(chunk.size() - 4) + chunk +
              big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size()));
  }
  return chunks;
}

}  // namespace

void add_png_texts(const Path& file, const std::vector<PngText>& texts) {
  write_file(file, read_bytes(file, UINT64_MAX).insert(png_heading, text_chunks(texts)));
}

std::vector<PngText> read_png_texts(const Path& file) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::fopen(file.c_str(), "rbe"), std::fclose);
  if (!stream) throw Error::input({file}, "cannot be read: " + std::generic_category().message(errno));
  png_structp png = png_create_read_struct(
      PNG_LIBPNG_VER_STRING, nullptr, [](png_structp reader, png_const_charp) { png_longjmp(reader, 1); },
      [](png_structp, png_const_charp) {});
  png_infop info = png_create_info_struct(png);
  png_init_io(png, stream.get());
  png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
  const bool is_whole = reads_heading(png, info);
  png_textp found = nullptr;
  const std::size_t count = png_get_text(png, info, &found, nullptr);
  std::vector<PngText> texts;
  for (const png_text& text : std::span(found, count)) texts.push_back({text.key, text.text});
  png_destroy_read_struct(&png, &info, nullptr);
  if (!is_whole) throw Error::input({file}, "is not a PNG file, or is damaged or cut off");
  return texts;
}

std::string encode_png(const Picture& picture) {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(picture.size.width),
                  .height = static_cast<png_uint_32>(picture.size.height),
                  .format = PNG_FORMAT_RGBA,
                  .flags = PNG_IMAGE_FLAG_FAST};
  png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(length, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &length, 0, picture.pixels->data(), 0, nullptr) == 0)
    throw Error::failure(fmt::format("cannot encode {}: {}", picture.path, image.message));
  bytes.resize(length);
  if (!picture.words.empty()) bytes.insert(png_heading, text_chunks({{words_keyword, picture.words}}));
  return bytes;
}

std::string words_in_png(const Path& file, std::string_view bytes) {
  // The chunk comes first, so its keyword lies within this many bytes.
  constexpr std::size_t reach = 64;
  if (bytes.substr(0, reach).find(words_keyword) == std::string_view::npos) return {};
  for (PngText& chunk : read_png_texts(file)) {
    if (chunk.keyword == words_keyword) return std::move(chunk.text);
  }
  return {};
}

}  // namespace myxo
