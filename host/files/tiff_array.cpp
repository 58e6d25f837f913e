#include "files/tiff_array.hpp"

#include <fmt/core.h>
#include <tiffio.h>

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdio>
#include <cstring>

#include "files/number_type.hpp"

namespace jumpwise {
namespace {

using namespace std::string_view_literals;

/// How one page stores its pixels. A piece is a strip or a tile.
struct Page {
  toff_t offset = 0;
  std::uint32_t rows = 0;
  std::uint32_t columns = 0;
  std::uint32_t piece_rows = 0;
  std::uint32_t piece_columns = 0;
  std::uint16_t bits = 0;
  std::uint16_t photometric = PHOTOMETRIC_MINISBLACK;
  int colours = 1;                   ///< The samples of a pixel that count: 1 or 3.
  int interleaved = 1;               ///< The samples of a pixel that lie in one piece.
  const NumberType* type = nullptr;  ///< Null for whole numbers that are packed across bytes.
};

/// Indices from `first` up to `end`.
struct Range {
  std::size_t first;
  std::size_t end;

  std::size_t size() const { return end - first; }
  Range within(const Range& other) const { return {std::max(first, other.first), std::min(end, other.end)}; }
};

/// Whole numbers of any width, with the highest bit first.
void unpack(std::string_view bytes, std::size_t bits, std::span<double> values) {
  for (std::size_t bit = 0; double& value : values) {
    value = 0;
    for (const std::size_t end = bit + bits; bit < end; ++bit)
      value = 2 * value + ((static_cast<unsigned char>(bytes[bit / 8]) >> (7 - bit % 8)) & 1U);
  }
}

class TiffArray final : public StoredArray {
 public:
  explicit TiffArray(const SourceReader& reader) : StoredArray(reader.name()) {
    open(reader.seekable_path("TIFF"));
    add_page();
    while (TIFFLastDirectory(tiff()) == 0) {
      check(TIFFReadDirectory(tiff()) != 0);
      const bool thumbnail = (field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) != 0;
      if (!thumbnail) add_page();
    }
    require_every_page();
    Sides sides = {pages_[0].rows, pages_[0].columns};
    if (pages_.size() > 1) sides.insert(sides.begin(), pages_.size());
    describe(sides, std::ranges::all_of(
                        pages_, [](const Page& page) { return !page.type || page.type->is_integer(); }));
  }

 private:
  TIFF* tiff() const { return tiff_.get(); }

  /// Zero where the tag has neither a value nor a default.
  template <typename Value>
  Value field(ttag_t tag) const {
    Value value{};
    TIFFGetFieldDefaulted(tiff(), tag, &value);
    return value;
  }

  void open(const std::filesystem::path& path) {
    const auto keep_first = [](TIFF*, void* kept, const char*, const char* format, std::va_list arguments) {
      auto& error = *static_cast<decltype(error_)*>(kept);
      if (error[0] == 0) std::vsnprintf(error.data(), error.size(), format, arguments);
      return 1;
    };
    const auto ignore = [](TIFF*, void*, const char*, const char*, std::va_list) { return 1; };
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                               TIFFOpenOptionsFree);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_first, &error_);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), ignore, nullptr);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), kLargestPiece);
    tiff_.reset(TIFFOpenExt(path.c_str(), "rm", options.get()));  // m: a mapped stack would count as memory
    check(tiff_ != nullptr);
  }

  void check(bool success) {
    if (!success) throw damaged(error_[0] == 0 ? "libtiff cannot read it" : error_.data());
    error_[0] = 0;
  }

  InputError unsupported(std::string_view what) const {
    return InputError{
        fmt::format("{} {}; save it as a grey TIFF of 8, 16 or 32 bits, or as NPY", name(), what)};
  }

  void add_page() {
    Page page{TIFFCurrentDirOffset(tiff()), field<std::uint32_t>(TIFFTAG_IMAGELENGTH),
              field<std::uint32_t>(TIFFTAG_IMAGEWIDTH)};
    if (!pages_.empty() && (page.rows != pages_[0].rows || page.columns != pages_[0].columns)) {
      throw InputError(
          fmt::format("{} has {} x {} pixels on page 1 but {} x {} on page {}; save pages of one size",
                      name(), pages_[0].rows, pages_[0].columns, page.rows, page.columns, pages_.size() + 1));
    }
    if (const auto scheme = field<std::uint16_t>(TIFFTAG_COMPRESSION); TIFFIsCODECConfigured(scheme) == 0)
      throw unsupported(fmt::format("is compressed with scheme {}, which libtiff lacks", scheme));
    const bool tiled = TIFFIsTiled(tiff()) != 0;
    page.piece_rows = tiled ? field<std::uint32_t>(TIFFTAG_TILELENGTH)
                            : std::min(field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), page.rows);
    page.piece_columns = tiled ? field<std::uint32_t>(TIFFTAG_TILEWIDTH) : page.columns;
    if (page.piece_rows == 0 || page.piece_columns == 0) throw damaged("a page is empty");
    find_colours(page);
    find_type(page);
    pages_.push_back(page);
  }

  void find_colours(Page& page) const {
    TIFFGetField(tiff(), TIFFTAG_PHOTOMETRIC, &page.photometric);
    const int samples = field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    if (field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG) page.interleaved = samples;
    const bool jpeg = field<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG;
    if (page.photometric == PHOTOMETRIC_RGB ||
        (page.photometric == PHOTOMETRIC_YCBCR && jpeg && page.interleaved > 1)) {
      page.colours = 3;
    } else if (page.photometric > PHOTOMETRIC_PALETTE) {
      throw unsupported("has colours that are neither grey nor RGB");
    }
    std::uint16_t extras = 0;
    const std::uint16_t* kinds = nullptr;
    TIFFGetField(tiff(), TIFFTAG_EXTRASAMPLES, &extras, &kinds);
    const bool alpha = extras == 1 && (page.colours == 3 || kinds[0] != EXTRASAMPLE_UNSPECIFIED);
    if (samples != page.colours + (alpha ? 1 : 0)) throw unsupported(fmt::format("has {} channels", samples));
  }

  void find_type(Page& page) const {
    page.bits = field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    const auto format = field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
    if (format > SAMPLEFORMAT_VOID) throw unsupported("holds complex numbers");
    const char kind = "uuifu"[format];
    if (page.bits % 8 == 0) page.type = find_number_type(fmt::format("{}{}", kind, page.bits / 8));
    const bool packed = kind == 'u' && page.bits > 0 && page.bits < 16;
    if ((!page.type && !packed) ||
        (page.photometric == PHOTOMETRIC_PALETTE && (kind != 'u' || page.bits > 16)))
      throw unsupported(fmt::format("holds numbers of {} bits", page.bits));
  }

  /// ImageJ past 4 GB, and tifffile on request, list only a stack's first page, and say so in its
  /// description.
  void require_every_page() {
    select(pages_[0]);
    const char* text = nullptr;
    if (pages_.size() > 1 || TIFFGetField(tiff(), TIFFTAG_IMAGEDESCRIPTION, &text) == 0) return;
    const auto says = [&](const char* part) { return std::strstr(text, part) != nullptr; };
    if ((says("ImageJ=") && says("\nimages=") && !says("\nimages=1\n")) || says(R"("truncated": true)"))
      throw InputError(name() +
                       " is a stack that lists only its first page; save it as BigTIFF, HDF5 or NPY");
  }

  void select(const Page& page) {
    check(TIFFSetSubDirectory(tiff(), page.offset) != 0);
    if (page.photometric == PHOTOMETRIC_YCBCR) TIFFSetField(tiff(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
  }

  std::vector<double> read_values(const Box& box) override {
    const auto range = [&](std::size_t axis) {
      const auto first = static_cast<std::size_t>(box.start[axis]);
      return Range{first, first + box.count[axis]};
    };
    const std::size_t rank = shape().size();
    const Range pages = rank == 3 ? range(0) : Range{0, 1};
    std::vector<double> values;
    values.reserve(box.size());
    for (const Page& page : std::span(pages_).subspan(pages.first, pages.size())) {
      select(page);
      const Range rows = range(rank - 2);
      for (std::size_t top = rows.first - rows.first % page.piece_rows; top < rows.end;
           top += page.piece_rows)
        append_band(page, rows.within({top, top + page.piece_rows}), range(rank - 1), values);
    }
    return values;
  }

  /// The grey values of some rows that lie in one row of pieces.
  void append_band(const Page& page, const Range& rows, const Range& columns, std::vector<double>& values) {
    std::vector<double> samples;  // (row, column, colour)
    std::vector<double> line;
    const int planes = page.interleaved == 1 ? page.colours : 1;
    const std::size_t row_samples = std::size_t{page.piece_columns} * page.interleaved;
    const std::size_t row_size = (row_samples * page.bits + 7) / 8;
    for (int plane = 0; plane < planes; ++plane) {
      for (std::size_t left = columns.first - columns.first % page.piece_columns; left < columns.end;
           left += page.piece_columns) {
        const std::string_view piece =
            read_piece(rows.first, left, plane, (rows.end - 1) % page.piece_rows + 1, row_size);
        samples.resize(rows.size() * columns.size() * page.colours);
        line.resize(row_samples);
        const Range part = columns.within({left, left + page.piece_columns});
        for (std::size_t row = rows.first; row < rows.end; ++row) {
          const std::string_view bytes = piece.substr(row % page.piece_rows * row_size);
          page.type ? page.type->decode(bytes, false, line) : unpack(bytes, page.bits, line);
          const std::size_t pixel = (row - rows.first) * columns.size() + part.first - columns.first;
          for (std::size_t i = 0; i < part.size(); ++i) {
            std::copy_n(&line[(part.first - left + i) * page.interleaved], page.colours / planes,
                        &samples[(pixel + i) * page.colours + plane]);
          }
        }
      }
    }
    append_grey(page, samples, values);
  }

  /// The first rows of the piece that holds a pixel, in this machine's byte order.
  std::string_view read_piece(std::size_t row, std::size_t column, int plane, std::size_t rows,
                              std::size_t row_size) {
    const bool tiled = TIFFIsTiled(tiff()) != 0;
    const std::uint64_t size = tiled ? TIFFTileSize64(tiff()) : TIFFStripSize64(tiff());
    if (size > kLargestPiece) throw unsupported(fmt::format("has a strip or tile of {} bytes", size));
    if (size > piece_size_) {
      piece_ = std::make_unique_for_overwrite<char[]>(size);
      piece_size_ = size;
    }
    const auto at = static_cast<std::uint16_t>(plane);
    const tmsize_t read =
        tiled ? TIFFReadTile(tiff(), piece_.get(), column, row, 0, at)
              : TIFFReadEncodedStrip(tiff(), TIFFComputeStrip(tiff(), row, at), piece_.get(), -1);
    check(read > 0 && static_cast<std::size_t>(read) / row_size >= rows);
    return {piece_.get(), rows * row_size};
  }

  void append_grey(const Page& page, std::span<const double> samples, std::vector<double>& values) {
    if (page.photometric == PHOTOMETRIC_PALETTE) {
      const std::uint16_t* red = nullptr;
      const std::uint16_t* green = nullptr;
      const std::uint16_t* blue = nullptr;
      check(TIFFGetField(tiff(), TIFFTAG_COLORMAP, &red, &green, &blue) != 0);
      for (const double sample : samples) {
        const auto i = static_cast<std::size_t>(sample);
        values.push_back(grey(red[i] >> 8U, green[i] >> 8U, blue[i] >> 8U));  // from 0 to 255, as in PNG
      }
    } else if (page.colours == 3) {
      for (std::size_t i = 0; i < samples.size(); i += 3)
        values.push_back(grey(samples[i], samples[i + 1], samples[i + 2]));
    } else {
      values.insert(values.end(), samples.begin(), samples.end());
    }
  }

  static constexpr tmsize_t kLargestPiece = 2'000'000'000;

  std::array<char, 256> error_{};  ///< libtiff's first since the last check.
  std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, TIFFClose};
  std::vector<Page> pages_;
  std::unique_ptr<char[]> piece_;
  std::uint64_t piece_size_ = 0;
};

}  // namespace

bool starts_as_tiff(std::string_view head) {
  constexpr std::array kMagics = {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv};  // + is BigTIFF
  return std::ranges::count(kMagics, head.substr(0, 4)) > 0;
}

std::unique_ptr<StoredArray> open_tiff(SourceReader& reader) {
  reader.require_no_name();
  return std::make_unique<TiffArray>(reader);
}

}  // namespace jumpwise
