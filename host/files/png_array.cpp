#include "files/png_array.hpp"

#include <fmt/core.h>
#include <png.h>

#include <cstring>

#include "files/text.hpp"

namespace jumpwise {
namespace {

/// libpng's state, which reads from `reader`. Its errors pass through it as exceptions.
class Decoder {
 public:
  explicit Decoder(SourceReader& reader)
      : png(png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, fail, [](png_structp, const char*) {})),
        info(png_create_info_struct(png)) {
    if (!info) throw std::bad_alloc();
    png_set_read_fn(png, &reader, fetch);
  }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder() { png_destroy_read_struct(&png, &info, nullptr); }

  png_structp png;
  png_infop info;

 private:
  static void fail(png_structp png, const char* message) {
    throw damaged_file(static_cast<SourceReader*>(png_get_error_ptr(png))->name(), message);
  }

  static void fetch(png_structp png, png_bytep data, std::size_t count) {
    const std::string_view bytes = static_cast<SourceReader*>(png_get_io_ptr(png))->read(count);
    if (bytes.size() < count) fail(png, "it ends too soon");
    std::memcpy(data, bytes.data(), count);
  }
};

class PngArray final : public StoredArray {
 public:
  explicit PngArray(SourceReader& reader) : StoredArray(reader.name()), decoder_(reader) {
    auto& [png, info] = decoder_;
    png_read_info(png, info);
    const std::optional<std::string>& view = reader.source().column;
    const int type = png_get_color_type(png, info);
    const bool palette = type == PNG_COLOR_TYPE_PALETTE;
    rgb_ = view == "rgb" && (type & PNG_COLOR_MASK_COLOR) != 0;
    if (view && !rgb_ && !(view == "index" && palette)) {
      throw InputError(
          fmt::format("{} has no {}; only a colour picture has ':rgb', and one with a palette ':index'",
                      name(), cite(":" + *view)));
    }
    if (palette && view != "index") png_set_palette_to_rgb(png);
    png_set_packing(png);  // a byte for each pixel, with its value unscaled

    Sides sides = {png_get_image_height(png, info), png_get_image_width(png, info)};
    if (rgb_) sides.push_back(3);
    describe(sides, true);
  }

 private:
  std::vector<double> read_values(const Box& box) override {
    auto& [png, info] = decoder_;
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    const std::size_t row_size = png_get_rowbytes(png, info);

    // It grows with the rows that the file really has.
    std::vector<std::vector<png_byte>> rows(box.count[0]);
    std::vector<png_byte> unwanted(row_size);
    for (int pass = 0; pass < passes; ++pass) {
      for (int row = -box.start[0]; row < shape()[0] - box.start[0]; ++row) {
        std::vector<png_byte>& bytes = row >= 0 && row < box.count[0] ? rows[row] : unwanted;
        bytes.resize(row_size);
        png_read_row(png, bytes.data(), nullptr);
      }
    }
    png_read_end(png, nullptr);

    std::vector<double> values;
    values.reserve(box.size());
    for (const std::vector<png_byte>& row : rows) append_row(row, box, values);
    return values;
  }

  void append_row(const std::vector<png_byte>& row, const Box& box, std::vector<double>& values) const {
    const std::size_t channels = png_get_channels(decoder_.png, decoder_.info);
    const bool wide = png_get_bit_depth(decoder_.png, decoder_.info) == 16;
    for (int column = box.start[1]; column < box.start[1] + box.count[1]; ++column) {
      const auto sample = [&](int channel) {
        const std::size_t at = column * channels + channel;
        return wide ? 256 * row[2 * at] + row[2 * at + 1] : row[at];
      };
      if (rgb_) {
        for (int i = 0; i < box.count[2]; ++i) values.push_back(sample(box.start[2] + i));
      } else {
        values.push_back(channels >= 3 ? grey(sample(0), sample(1), sample(2)) : sample(0));
      }
    }
  }

  Decoder decoder_;
  bool rgb_ = false;
};

}  // namespace

bool starts_as_png(std::string_view head) { return head.starts_with("\x89PNG"); }

std::unique_ptr<StoredArray> open_png(SourceReader& reader) { return std::make_unique<PngArray>(reader); }

}  // namespace jumpwise
