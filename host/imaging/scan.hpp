// X-ray projection.
#pragma once

#include "imaging/view.hpp"

namespace jumpwise {

/// The view of the options' scan, whose defaults it fills in. The sinogram's values may be left out,
/// and then nothing is taken from them. Throws InputError.
View scan_view(ImageSize size, const Signal& data, Scan& scan, ModelOptions& options);

}  // namespace jumpwise
