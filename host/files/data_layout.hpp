#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "files/array_file.hpp"
#include "files/table_signal.hpp"
#include "jumpwise/options.hpp"

// Takes the data, and the arrays that go with them, from files of one to three dimensions. Each function
// throws InputError or MachineError.
namespace jumpwise {

/// One plane of a 3-D array.
struct Slice {
  int axis = 0;
  int index = 0;
  int count = 0;  ///< Of the planes along that axis.
};

/// Where the data lie in an array.
struct DataLayout {
  ImageSize plane;  ///< A 1-D array is one row.
  std::optional<Slice> slice = {};
  bool picture = false;

  /// Otherwise it may as well be values, or x and values.
  bool is_grid() const { return picture || slice || (plane.rows > 2 && plane.columns > 2); }
};

/// A 3-D scan is (angle, slice, cell), and any other 3-D array a stack of pictures. Without a `slice`, it
/// takes the middle one.
DataLayout find_layout(const Source& source, bool is_scan, std::optional<int> slice);

Signal read_plane(const Source& source, const DataLayout& layout);

/// Of an array that is no grid: one row or column of values, or two with x in the first.
TableSignal read_array_signal(const Source& source, const DataLayout& layout);

/// A value for each datum, from an array that is shaped like the data's, like their plane, or like one of its
/// rows, which then serves for all. `option` is for messages.
std::vector<double> read_for_each_datum(const Source& source, const DataLayout& layout,
                                        std::string_view option);

/// What each of a scan's cells reads, as the mean of any number of frames.
std::vector<double> read_mean_frame(const Source& source, const DataLayout& layout, std::string_view option);

}  // namespace jumpwise
