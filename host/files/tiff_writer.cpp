#include "files/tiff_writer.hpp"

#include <tiffio.h>

#include <memory>
#include <sstream>
#include <tiffio.hxx>
#include <vector>

#include "jumpwise/errors.hpp"

namespace jumpwise {

std::string encode_tiff(int rows, int columns, std::span<const double> values) {
  std::ostringstream bytes;
  const std::unique_ptr<TIFF, void (*)(TIFF*)> tiff(TIFFStreamOpen("image", &bytes), TIFFClose);
  const auto set = [&](ttag_t tag, int value) { return TIFFSetField(tiff.get(), tag, value) != 0; };
  std::vector<float> pixels(values.begin(), values.end());
  const auto size = static_cast<tmsize_t>(std::span(pixels).size_bytes());
  const bool written =
      tiff && set(TIFFTAG_IMAGELENGTH, rows) && set(TIFFTAG_IMAGEWIDTH, columns) &&
      set(TIFFTAG_ROWSPERSTRIP, rows) && set(TIFFTAG_SAMPLESPERPIXEL, 1) && set(TIFFTAG_BITSPERSAMPLE, 32) &&
      set(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP) && set(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK) &&
      TIFFWriteEncodedStrip(tiff.get(), 0, pixels.data(), size) == size && TIFFFlush(tiff.get()) != 0;
  if (!written) throw MachineError("cannot make a TIFF picture");
  return bytes.str();
}

}  // namespace jumpwise
