#pragma once

#include <string_view>
#include <vector>

#include "files/source.hpp"
#include "jumpwise/matrix.hpp"

// Readers for the formats of docs/arrays.md. FILE:NAME picks one array of a MAT or HDF5 file. All throw
// InputError, or MachineError if the disk fails.
namespace jumpwise {

struct Array {
  std::vector<int> shape;      ///< As NumPy or MATLAB shows it.
  std::vector<double> values;  ///< The last index runs fastest. NaN and infinity are kept.
  bool integers = false;       ///< Stored in a type that holds only whole numbers.
};

struct ArrayInfo {
  std::vector<int> shape;
  bool picture = false;  ///< PNG or TIFF.
};

/// False for delimited text. Like array_info(), it leaves a pipe readable.
bool is_array_file(const Source& source);

/// Reads no values, except of text.
ArrayInfo array_info(const Source& source);

/// A picture is (row, column) in grey, a stack of them (page, row, column), and a table (row, column).
Array read_array(const Source& source);

/// The 2-D array at one index, from 0, along one axis of a 3-D array. The rest is never held in memory.
Array read_slice(const Source& source, int axis, int index);

/// A 1-D array is one column, and zeros are left out. NaN and infinity are errors.
Matrix read_matrix(const Source& source);

/// Reads one row or one column; of a table, the column that FILE:NAME picks, or the values of `x,value`
/// pairs. A missing value is NaN. `option`, such as "--psf", is for messages.
std::vector<double> read_vector(const Source& source, std::string_view option);

}  // namespace jumpwise
