#include "files/data_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "files/text.hpp"

namespace jumpwise {
namespace {

using Shape = std::vector<int>;

std::string name_of(const Source& source) {
  return source.is_standard_input() ? "standard input" : printable(source.file);
}

std::string shape_text(const Shape& shape) { return fmt::to_string(fmt::join(shape, " x ")); }

Shape whole_shape(const DataLayout& layout) {
  Shape shape = {layout.plane.rows, layout.plane.columns};
  if (layout.slice) shape.insert(shape.begin() + layout.slice->axis, layout.slice->count);
  return shape;
}

/// MATLAB and tables have no 1-D arrays, so a row may come as a column.
bool is_one_row(Shape shape, const DataLayout& layout) {
  std::erase(shape, 1);
  return shape == Shape{layout.plane.columns};
}

Slice choose_slice(const Source& source, const ArrayInfo& info, bool is_scan, std::optional<int> index) {
  constexpr int kMostChannels = 4;
  if (!is_scan && !info.picture && !index && info.shape.back() <= kMostChannels) {
    throw InputError(fmt::format(
        "{} holds an array of {}, which looks like a colour picture; save it in grey, or pick a page of a "
        "stack with --slice",
        name_of(source), shape_text(info.shape)));
  }
  const int axis = is_scan ? 1 : 0;
  const int count = info.shape[axis];
  if (index && (*index < 0 || *index >= count)) {
    throw InputError(fmt::format("--slice must be from 0 to {}, as {} holds an array of {}, not {}",
                                 count - 1, name_of(source), shape_text(info.shape), *index));
  }
  return {.axis = axis, .index = index.value_or((count - 1) / 2), .count = count};
}

void require_monotonic(const Source& source, const std::vector<double>& x) {
  if (std::ranges::all_of(x, [](double at) { return std::isfinite(at); }) &&
      (std::ranges::is_sorted(x) || std::ranges::is_sorted(x, std::greater())))
    return;
  throw InputError(fmt::format(
      "{} holds two series, but the first is no x, which only rises or only falls; save the values alone",
      name_of(source)));
}

/// Leaves out what is not finite.
std::vector<double> column_means(std::span<const double> values, std::size_t columns) {
  std::vector<double> means(columns);
  std::vector<double> counts(columns);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!std::isfinite(values[i])) continue;
    means[i % columns] += values[i];
    ++counts[i % columns];
  }
  std::ranges::transform(means, counts, means.begin(), std::divides());
  return means;
}

}  // namespace

DataLayout find_layout(const Source& source, bool is_scan, std::optional<int> slice) {
  const ArrayInfo info = array_info(source);
  Shape shape = info.shape;
  if (shape.empty() || shape.size() > 3 || std::ranges::count(shape, 0) > 0) {
    throw InputError(fmt::format("{} holds {}; the data need one to three dimensions, none of them empty",
                                 name_of(source),
                                 shape.empty() ? "one number" : "an array of " + shape_text(shape)));
  }
  DataLayout layout{.plane = {}, .picture = info.picture};
  if (shape.size() == 3) {
    layout.slice = choose_slice(source, info, is_scan, slice);
    shape.erase(shape.begin() + layout.slice->axis);
  }
  layout.plane = {.rows = shape.size() == 1 ? 1 : shape.front(), .columns = shape.back()};
  return layout;
}

Signal read_plane(const Source& source, const DataLayout& layout) {
  const auto& slice = layout.slice;
  Array array = slice ? read_slice(source, slice->axis, slice->index) : read_array(source);
  return {.x = {}, .values = std::move(array.values), .columns = layout.plane.columns};
}

TableSignal read_array_signal(const Source& source, const DataLayout& layout) {
  const std::vector<double> values = read_array(source).values;
  const auto [rows, columns] = layout.plane;
  TableSignal data;
  data.has_x = rows > 1 && columns > 1;
  if (!data.has_x) data.x_name = "sample";
  if (source.column) data.value_name = *source.column;
  Signal& signal = data.signal;
  const std::size_t samples = values.size() / (data.has_x ? 2 : 1);
  const std::size_t stride = data.has_x && columns == 2 ? 2 : 1;
  const std::size_t first_value = values.size() - 1 - stride * (samples - 1);
  for (std::size_t i = 0; i < samples; ++i) {
    signal.x.push_back(data.has_x ? values[stride * i] : static_cast<double>(i));
    signal.values.push_back(values[first_value + stride * i]);
  }
  require_monotonic(source, signal.x);
  return data;
}

std::vector<double> read_for_each_datum(const Source& source, const DataLayout& layout,
                                        std::string_view option) {
  const auto [rows, columns] = layout.plane;
  const Shape shape = array_info(source).shape;
  if (shape == whole_shape(layout)) return read_plane(source, layout).values;
  if (shape == Shape{rows, columns}) return read_array(source).values;
  if (!is_one_row(shape, layout)) {
    throw InputError(
        fmt::format("{} holds an array of {}, but the data are {}; give that shape, or one row of {}", option,
                    shape_text(shape), shape_text(whole_shape(layout)), columns));
  }
  const std::vector<double> row = read_array(source).values;
  std::vector<double> values;
  for (int i = 0; i < rows; ++i) values.insert(values.end(), row.begin(), row.end());
  return values;
}

std::vector<double> read_mean_frame(const Source& source, const DataLayout& layout, std::string_view option) {
  const int cells = layout.plane.columns;
  const auto& slice = layout.slice;
  const Shape frame = slice ? Shape{slice->count, cells} : Shape{cells};
  const Shape shape = array_info(source).shape;
  if (is_one_row(shape, layout)) return read_array(source).values;
  if (shape.size() == frame.size() + 1 && std::ranges::equal(std::span(shape).subspan(1), frame))
    return column_means((slice ? read_slice(source, 1, slice->index) : read_array(source)).values, cells);
  if (slice && shape == frame) {
    const std::vector<double> values = read_array(source).values;
    return column_means(std::span(values).subspan(std::size_t{1} * slice->index * cells, cells), cells);
  }
  throw InputError(fmt::format("{} holds an array of {}, but the scan is {}; give one frame of {}, or N x {}",
                               option, shape_text(shape), shape_text(whole_shape(layout)), shape_text(frame),
                               shape_text(frame)));
}

}  // namespace jumpwise
