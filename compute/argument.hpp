#pragma once

#include <concepts>
#include <glm/fwd.hpp>
#include <type_traits>

#include "compute/buffer.hpp"

namespace myxo {

// Memory that the items of a work group share, which a kernel takes as LOCAL_ARRAY(type).
struct LocalMemory {
  std::size_t fixed_bytes = 0;
  std::size_t bytes_per_item = 0;

  static LocalMemory fixed(std::size_t bytes) { return {bytes, 0}; }
  static LocalMemory per_item(std::size_t bytes) { return {0, bytes}; }

  std::size_t size_for(const Range& range) const { return fixed_bytes + bytes_per_item * range.group_size(); }
};

// One argument of a launch. It points at the caller's value, so it must not outlive the call.
class Argument {
 public:
  enum class Kind : std::uint8_t { value, buffer, image, local };

  Argument(const Buffer& buffer) : kind_(Kind::buffer), type_("buffer"), data_(&buffer) {}
  Argument(const Image& image) : kind_(Kind::image), type_("image"), data_(&image) {}
  Argument(const LocalMemory& local) : kind_(Kind::local), type_("local memory"), data_(&local) {}

  template <std::integral Integer>
    requires(!std::same_as<Integer, bool>)
  Argument(const Integer& value)
      : Argument(integer_type(sizeof value, std::is_signed_v<Integer>), &value, sizeof value) {}
  Argument(const float& value) : Argument("float", &value, 4) {}
  Argument(const double& value) : Argument("double", &value, 8) {}
  Argument(const glm::vec2& value) : Argument("float2", &value, 8) {}
  Argument(const glm::vec4& value) : Argument("float4", &value, 16) {}
  Argument(const glm::quat& value) : Argument("Quat", &value, 16) {}
  Argument(const glm::mat4& value) : Argument("Mat4", &value, 64) {}

  // Raw bytes and plain structs fit any parameter of their size.
  Argument(const std::span<const std::byte>& bytes) : Argument({}, bytes.data(), bytes.size()) {}
  template <class Struct>
    requires std::is_aggregate_v<Struct> && std::is_trivially_copyable_v<Struct>
  Argument(const Struct& value) : Argument({}, &value, sizeof value) {}

  Kind kind() const { return kind_; }
  // The type's name in kernel code, or empty for raw bytes.
  std::string_view type() const { return type_; }

  std::span<const std::byte> bytes() const { return {static_cast<const std::byte*>(data_), size_}; }
  const Buffer& buffer() const { return *static_cast<const Buffer*>(data_); }
  const Image& image() const { return *static_cast<const Image*>(data_); }
  const LocalMemory& local() const { return *static_cast<const LocalMemory*>(data_); }

 private:
  Argument(std::string_view type, const void* data, std::size_t size)
      : type_(type), data_(data), size_(size) {}

  static constexpr std::string_view integer_type(std::size_t size, bool is_signed) {
    if (size == 1) return is_signed ? "char" : "uchar";
    if (size == 2) return is_signed ? "short" : "ushort";
    if (size == 4) return is_signed ? "int" : "uint";
    return is_signed ? "long" : "ulong";
  }

  Kind kind_ = Kind::value;
  std::string_view type_;
  const void* data_;
  std::size_t size_ = 0;
};

// An argument for the kernel's parameter that has this name. See Kernel::match.
struct NamedArgument {
  std::string_view name;
  Argument value;
  int number = -1;  // Unless it is negative, it follows the name, as in "bodies2".

  bool is_for(std::string_view parameter) const {
    if (number < 0) return parameter == name;
    return parameter.starts_with(name) && parameter.substr(name.size()) == std::to_string(number);
  }
};

}  // namespace myxo
