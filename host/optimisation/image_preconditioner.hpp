#pragma once

#include <memory>

#include "optimisation/image_landscape.hpp"

namespace jumpwise {

/// The curvature data A' A + terms L' L + nodes I.
struct Stiffness {
  double data = 1;
  double terms = 1;
  double nodes = 0;
};

/// About the inverse of such a curvature.
class ImagePreconditioner {
 public:
  virtual ~ImagePreconditioner() = default;

  virtual void set(const Stiffness& stiffness) = 0;
  virtual Vector solve(const Vector& gradient) = 0;
};

/// The landscape and the crew must outlive it.
std::unique_ptr<ImagePreconditioner> make_preconditioner(const ImageLandscape& landscape, Crew& crew);

}  // namespace jumpwise
