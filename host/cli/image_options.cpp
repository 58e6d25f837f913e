#include "cli/image_options.hpp"

#include <fmt/core.h>

namespace jumpwise {
namespace {

Scan& scan_of(ModelRequest& request) {
  return request.model.scan ? *request.model.scan : request.model.scan.emplace();
}

template <typename T>
void add_to_scan(Command& command, ModelRequest& request, const std::string& name,
                 const std::string& placeholder, T Scan::* member, const std::string& help) {
  const auto set = [&request, member](const std::string& text) {
    parse_value(text, scan_of(request).*member);
  };
  command.add_handler(name, placeholder, set, help);
}

}  // namespace

void add_scan_options(Command& command, ModelRequest& request) {
  command.start_group("Tomography");
  const auto set_angles = [&request](const std::string& text) {
    parse_value(text, request.angles);
    scan_of(request);
  };
  command.add_handler("--angles", "A:B:COUNT|FILE", set_angles,
                      "Of a sinogram's rows, in degrees; B is left out");
  add_to_scan(command, request, "--fan", "R,D", &Scan::fan, "From source to axis and to detector [parallel]");
  add_to_scan(command, request, "--cell", "W", &Scan::cell, "A detector cell's width [1]");
  add_to_scan(command, request, "--pixel", "W", &Scan::pixel, "A pixel's width [to span the detector]");
  add_to_scan(command, request, "--centre", "COLUMN", &Scan::centre,
              "The axis's, from 0 [from the data, else the middle]");
  add_to_scan(command, request, "--air", "V", &Scan::air, "What a ray through nothing reads [from the data]");
}

void add_raw_scan_options(Command& command, EstimateRequest& request) {
  command.add("--views", "COUNT", request.views, "Use so many angles, evenly picked [all]");
  command.add("--flat", "FILE", request.flat, "Frames of the open beam; DATA is then raw counts");
  command.add("--dark", "FILE", request.dark, "Frames without the beam [0]");
}

void add_support_option(Command& command, ModelRequest& request) {
  command.add("--support", "FILE|disc", request.support,
              "An image is 0 where FILE is, or outside the shadow's disc");
}

void require_image_options_apply(const Command& command, const ModelRequest& request) {
  command.require_for({"--fan", "--cell", "--pixel", "--centre", "--air", "--views", "--flat"},
                      request.angles.has_value(), "a scan; give its --angles");
  command.require_for({"--dark"}, command.given("--flat"), "raw counts; give their --flat too");
  command.require_for({"--matrix-order"}, request.has_general_instrument(), "--matrix");
  command.require_for({"--support", "--matrix-order"}, request.is_image, "an image; give its --shape");
  command.require_for({"--min-jump", "--edges", "--epsilon-power", "--signal"}, !request.is_image,
                      "a signal, and the unknown is an image");
}

}  // namespace jumpwise
