#include "files/source.hpp"

#include "files/csv_table.hpp"
#include "files/source_reader.hpp"

namespace jumpwise {
namespace {

bool names_a_file(const std::string& file) {
  std::error_code ignored;
  return file == "-" || std::filesystem::exists(file, ignored);
}

}  // namespace

Source parse_source(const std::string& argument) {
  if (names_a_file(argument)) return {argument, std::nullopt};
  for (auto colon = argument.rfind(':'); colon != std::string::npos && colon > 0;
       colon = argument.rfind(':', colon - 1)) {
    const std::string file = argument.substr(0, colon);
    if (names_a_file(file)) return {file, argument.substr(colon + 1)};
  }
  return {argument, std::nullopt};
}

Table read_table(const Source& source, const std::optional<RowLimit>& limit) {
  SourceReader reader(source);
  return parse_csv_table(reader.read_text(limit), reader.name());
}

}  // namespace jumpwise
