// How large a run will be, foreseen before anything is built, so that one too large is refused at once.
#pragma once

#include <cmath>
#include <optional>

#include "jumpwise/options.hpp"
#include "jumpwise/signal.hpp"
#include "model/grid.hpp"

namespace jumpwise {

/// Where the chains run.
struct Machine {
  double memory = 0;                    ///< The host's, in bytes.
  std::optional<double> device_memory;  ///< If they are not in the host's.
  int threads = 1;
};

class JobSize {
 public:
  /// Takes a signal and options that are valid but for their size. The model must outlive it.
  JobSize(const Signal& signal, const ModelOptions& model, int chains);

  JobSize with_chains(int chains) const;
  /// Its chains only settle the noise and the scale, and keep no sums.
  JobSize of_mode() const;

  double nodes() const { return nodes_ > 0 ? nodes_ : samples_; }
  /// With the margins.
  double all_nodes() const;
  /// Of the instrument's matrix.
  double entries() const;
  /// The host's, in double precision. It errs on the high side, by up to about a half.
  double bytes(const Machine& machine) const;

  bool fits(const Machine& machine) const;
  /// Throws InputError unless it fits, and names the sizes that would.
  void require_fit(const Machine& machine) const;

 private:
  /// An image as it was asked for. A trial of fewer nodes shrinks it.
  struct Image {
    ImageSize shape;
    double margin = 0;
    double stored_entries = 0;
  };

  bool of_image() const { return image_.shape.rows > 0; }
  double shrinkage() const { return std::sqrt(nodes_ / image_.shape.rows / image_.shape.columns); }
  double image_side(int pixels) const;
  double table_bytes() const;
  double chain_bytes() const;
  double device_bytes() const;
  /// The largest value of a member that fits, to two digits, or 0.
  double most(double JobSize::* member, const Machine& machine) const;

  const ModelOptions* model_;
  GridNeeds needs_;
  Image image_;       ///< Empty for a signal.
  double reach_ = 0;  ///< Of the instrument to each side, in samples.
  double samples_;
  double nodes_;  ///< 0 for one a sample.
  double chains_;
  bool tallies_ = true;
};

/// What this process may use: the machine's memory, or less under a ulimit or in a control group.
double host_memory();

}  // namespace jumpwise
