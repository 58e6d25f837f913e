#include "files/png_writer.hpp"

#include <png.h>

#include "jumpwise/errors.hpp"

namespace jumpwise {
namespace {

/// Without a palette, the pixels are RGB.
std::string encode(int rows, int columns, const void* pixels, std::span<const Rgb> palette) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.height = rows;
  image.width = columns;
  image.format = palette.empty() ? PNG_FORMAT_RGB : PNG_FORMAT_RGB_COLORMAP;
  image.colormap_entries = palette.size();
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels, 0, palette.data()) == 0)
    throw MachineError(std::string("cannot make a PNG picture: ") + image.message);
  bytes.resize(size);
  return bytes;
}

}  // namespace

std::string encode_png(int rows, int columns, std::span<const Rgb> pixels) {
  return encode(rows, columns, pixels.data(), {});
}

std::string encode_png(int rows, int columns, std::span<const std::uint8_t> pixels,
                       std::span<const Rgb> palette) {
  return encode(rows, columns, pixels.data(), palette);
}

}  // namespace jumpwise
